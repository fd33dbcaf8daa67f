# Common practice, for the gate's market check. The gravest first: only two are raised.
# Patterns are regular expressions, matched against lower case.
#   when        whole words in a goal or a step that make the practice relevant
#   settled_by  the request speaks to it if it has this; a decision or a convention must also have `topic`
#   code        identifiers whose presence shows that the repository has its own way

practices:
  - id: password-hashing
    topic: password|credential
    when: (?:store|save|keep|set|choose|register|sign[- ]?up)s? (?!of )[^.]{0,50}passwords?
    settled_by: hash|bcrypt|argon|scrypt|pbkdf|plain ?text|keychain|keyring|encrypt
    code: [bcrypt, argon2, scrypt, pbkdf2_hmac, passlib, make_password, set_password, generate_password_hash,
           password_hash, hash_password, hashPassword, has_secure_password, PasswordEncoder]
    question: How are passwords stored?
    practice: Passwords are stored only as salted, slow hashes

  - id: link-expiry
    topic: token|link
    when: (?:reset|magic|invite|invitation|confirmation|verification) (?:link|token|code)s?|password reset
    settled_by: expir|valid for|\bttl\b|lifetime|single[- ]use|one[- ]time
    code: [expires_at, expiresAt, expires_in, expiresIn, PASSWORD_RESET_TIMEOUT]
    question: How long does such a link or code stay valid?
    practice: Links and codes that grant access expire, and can be used once

  - id: webhook-signature
    topic: webhook
    when: (?:receive|accept|handle|process)s? [^.]{0,40}webhooks?|incoming webhooks?|webhook (?:endpoint|receiver)
    settled_by: signature|signed|hmac|secret|authenticat
    code: [hmac, createHmac, verify_signature, verifySignature, construct_event, constructEvent]
    question: How is the sender of a webhook verified?
    practice: A webhook's signature is checked before it is acted on

  - id: payment-idempotency
    topic: payment|charge
    when: charges? (?:the |a |their )?(?:customer|card|user)s?|(?:take|process|accept|submit)s? (?:a |card )?payments?
    settled_by: idempoten|twice|duplicate|double|only once|exactly once
    code: [idempotency_key, idempotencyKey, IdempotencyKey]
    question: What happens if the same payment is sent twice?
    practice: A payment that is sent twice is charged once

  - id: upload-limit
    topic: upload|attachment
    when: upload(?:s|ing)? (?:\w+ ){0,3}(?:file|image|photo|picture|avatar|document|video|attachment|cover)s?|(?:file|image|photo|avatar) uploads?
    settled_by: \d ?[kmg]i?b\b|megabyte|\bsize\b|too (?:large|big)|\blimit
    code: [MAX_CONTENT_LENGTH, MAX_UPLOAD_SIZE, MAX_FILE_SIZE, max_upload_size, maxFileSize, client_max_body_size,
           MaxBytesReader, DATA_UPLOAD_MAX_MEMORY_SIZE]
    question: How large may an upload be?
    practice: Uploads have a size limit

  - id: login-attempts
    topic: log[- ]?in|sign[- ]?in|authenticat
    when: (?:add|build|create|implement) (?:an? |the )?(?:log|sign)[- ]?in (?:endpoint|form|page)|(?:log|sign) in with [^.]{0,30}password
    settled_by: rate[- ]limit|throttl|lock(?:ed|s)? ?out|attempts|brute|captcha
    code: [ratelimit, rate_limit, rateLimit, RateLimiter, Limiter, throttle, lockout, failed_attempts]
    question: What happens after many failed attempts to log in?
    practice: Repeated failed logins are slowed down or locked out

  - id: retry-backoff
    topic: retr[yi]
    when: retr(?:y|ies) (?:\w+ ){0,3}(?:request|call|job|download|upload|deliver(?:y|ie)|connection|webhook)s?|(?:add|with) retries|(?:is|are|be) retried
    settled_by: back(?:s|ing)?[- ]?off|jitter|delay|\bwait|interval|immediately|\d ?(?:ms|s|seconds?|minutes?)\b
    code: [backoff, Backoff, backoff_factor, tenacity, retry_delay, retryDelay]
    question: How long is the wait between retries?
    practice: Retries wait longer each time, and give up after a set number

  - id: paging
    topic: list|endpoint|\bapi\b
    when: (?:endpoint|api|route) [^.]{0,40}(?:lists?|listing|returns? (?:all|every|a list))|list(?:ing)? endpoint
    settled_by: pagina|\bpaged\b|paging|per page|page size|cursor|\blimit|offset|at most|(?:first|top|latest|last) \d
    code: [paginate, pagination, Paginator, page_size, pageSize, per_page, perPage, Pageable]
    question: How many items does the list return at once?
    practice: Lists that can grow are returned in pages

  - id: cache-expiry
    topic: cach
    when: cache (?:the |all )?(?:\w+ ){0,2}(?:result|response|page|lookup|quer(?:y|ie))s?|add (?:a cache|caching)
    settled_by: expir|invalidat|\bttl\b|stale|evict|refresh|for \w+ (?:second|minute|hour|day)
    code: [ttl, TTL, TTLCache, invalidate, max_age, maxAge]
    question: When does a cached value stop being used?
    practice: Cached values expire, or are dropped when their source changes

  - id: unsubscribe
    topic: mail|newsletter|digest
    when: (?:send|e-?mail)s? [^.]{0,40}(?:newsletter|digest|(?:marketing|promotional) e-?mail)s?
    settled_by: unsubscri|opt[- ]?(?:in|out)|opted|turn (?:it |them )?off
    code: [unsubscribe, Unsubscribe, opt_out, optOut]
    question: How does a recipient stop these e-mails?
    practice: Recurring e-mail has a way to unsubscribe

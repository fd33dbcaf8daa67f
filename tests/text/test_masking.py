"""What the masker takes for a secret. Every value here is made up, and built in parts so that no scanner objects."""

import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrules.text.masking import MASK, masked, masked_data, secret_lines

RANDOM = "q7Zt4Kd9Xw2Lm8Rv3Nb6"
BEGIN, END = (f"-----{word} RSA PRIVATE" + " KEY-----" for word in ("BEGIN", "END"))


@pytest.mark.parametrize(
    "prefix", ["sk-", "sk-ant-api03-", "sk_live_", "rk_test_", "ghp_", "github_pat_", "glpat-", "xoxb-", "AIza", "npm_", "hf_", "whsec_"]
)  # fmt: skip
def test_a_token_is_known_by_its_shape(prefix):
    assert masked(f"Call it with {prefix}{RANDOM}. Then stop.") == f"Call it with {MASK}. Then stop."


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("The id is {}, as before", "AKIA" + "Q7ZT4KD9XW2LM8RV"),
        ("jwt {} expired", "eyJhbGciOiJub25lIn0" + ".eyJzdWIiOiJ4In0.c2ln"),
        ("It printed {} once", RANDOM + "/Hc5Ty1Uj0Pe+Wa7Sd2F"),
        ("https://hooks.slack.com/services/{}", "T000/B000/" + RANDOM),
        ("postgres://app:{}@db.internal:5432/shop", "w1nter@Sun"),
        ("redis://:{}@cache", "swordfish"),
        ("https://{}@git.internal/shop.git", RANDOM),
        ("curl -s -u deploy:{} localhost", "swordfish"),
        ("mysql -u app -p{} shop", "swordfish"),
        ("openai-api-key: {}\nmodel: x", "a1b2c3d4e5"),
        ("api-key:\n  - gemini={}\n  - other=$KEY\n", "a1b2c3d4e5f6g7"),
        ("token: |\n  {}\n", "a1b2c3d4e5f6g7"),
        ('{{"env": {{"API_TOKEN": "{}"}}}}', "9f8e7d6c5b4a"),
        ('"{{\\"password\\": \\"{}\\"}}"', "swordfish"),
        ('"args": ["--api-key", "{}"]', "a1b2c3d4e5f6"),
        ("- name: API_KEY\n  value: {}\n", "a1b2c3d4e5f6"),
        ("export DB_PASSWORD={} && make run", "swordfish"),
        ("PGPASSWORD={} psql", "p@ss&w0rd!"),
        ("  password: {}\n", "swordfish"),
        ("  password: {}\n", "12345678"),
        ('password = "{}"', "correct horse battery staple"),
        ("client_secret = '{}'", "correct-horse-battery"),
        ('API_KEY: str = "{}"', "abcdefghijkl"),
        ('const apiKey = "{}";', "abcdefghijkl"),
        ('BILLING_KEY = "{}"', "0f1e2d3c4b5a69788796"),
        ("AWS_SECRET_ACCESS_KEY={}", "abcd/efgh+1234"),
        ("aws_secret_access_key = {}", "wJalr/K7MDENG/bPxEXAMPLEKEY"),
        ('DB_PASSWORD = "{}"', "!Qaz2wsx"),
        ('SECRET_KEY = "{}"', "django-insecure-k(3v$9x!q2m@w7z"),
        ("password: {}\n", "Tr0ub4dor(3xyz"),
        ("DB_PASSWORD='{}'", "SuperSecretPassword"),
        ("postgres://app:{}@db/shop", "Xk9/mQ2vLp7"),
        ("app:{}@tcp(db:3306)/shop", "swordfish"),
        ("- OPENAI_API_KEY_PROD={}\n", "9f8e7d6c5b4a"),
        ("STRIPE_KEY_EU={}", "9f8e7d6c5b4a39281706"),
        ("DB_PW={} DBPASS=$X", "swordfish"),
        ("AZURE_DEVOPS_PAT={}", "abcdefghijkl"),
        ('{{"name": "DB_PASSWORD", "value": "{}"}}', "swordfish"),
        ('<add key="ApiKey" value="{}"/>', "9f8e7d6c5b4a"),
        ("The password for the staging db is {}.", "Xk9mQ2vLp7"),
        ("API key (staging): {}", "9f8e7d6c5b4a39281706"),
        ("docker login -u ci -p {} registry", "swordfish"),
        ("redis-cli -a {} ping", "swordfish"),
        ('const API_KEY: &str = "{}";', "abcdefghijkl"),
        ('user.setPassword("{}")', "hunter2"),
        ('get(url, auth=("demo", "{}"))', "swordfish"),
        ("Cookie: theme=dark; sid={}", "9f8e7d6c5b4a39281706"),
        ("Server=db;Password={};Encrypt=true", "swordfish"),
        ("GET /export?api_key={}&page=2", "a1b2c3d4e5"),
        ("<password>{}</password>", "hunter2"),
        ("**Password:** {}", "hunter2"),
        ("| API key | {} |", "a1b2c3d4e5f6"),
        ("Log in as demo; the password is {}.", "hunter2"),
        ("Use the API key `{}` on staging", "a1b2c3d4-e5f6-a7b8"),
        ("run it with --password {} --verbose", "Swordfish"),
        ("-H 'Authorization: Bearer {}' -v", "a1b2c3d4e5"),
        ('"Authorization": "Bearer {}"', "a1b2c3d4e5"),
        ("Authorization: Basic {}", "ZGVtbzpzd29yZGZpc2g="),
        ("Cookie: sessionid={}; theme=dark", "0f1e2d3c4b5a69788796"),
        (f'"private_key": "{BEGIN}\\n{{}}\\n{END}\\n"', "MIIEvQIBADAN"),
        (f'"{BEGIN}{{}}"', "SHORTKEY"),
    ],
)
def test_only_the_secret_is_masked(text, secret):
    shown = masked(text.format(secret))
    assert secret not in shown
    assert shown in (text.format(MASK), text.format(MASK).replace("sessionid=", ""))
    assert masked(shown) == shown


@pytest.mark.parametrize("form", ["DB_PASSWORD='{}'", '"api_key": "{}"'])
def test_generated_passwords_are_masked_whatever_marks_they_hold(form):
    chance, marks = random.Random(1), string.ascii_letters + string.digits + "!@#$%^&*()-_=+[]{};:,./?"
    made = ("".join(chance.choices(marks, k=16)) for _ in range(500))
    assert [secret for secret in made if secret in masked(form.format(secret))] == []


def test_a_private_key_keeps_its_lines():
    text = f"Key:\r\n> {BEGIN}\r\n> {'A' * 64}\r\n> Zm9v==\r\n> {END}\r\nAfter"
    assert masked(text) == f"Key:\r\n> {BEGIN}\r\n> {MASK}\r\n> {MASK}\r\n> {END}\r\nAfter"
    assert secret_lines(text) == [3, 4]


@pytest.mark.parametrize(
    "text",
    [
        "Add a password reset. The token expires after 15 minutes, and the API key is required.",
        "Password: must have at least 12 characters",
        "- password: required\n- token: string\n- secrets: inherit",
        "Hash the password with argon2id, and sign the token with HS256.",
        "max_tokens: 4096\ntoken_ttl: 3600s\nid-token: write\ncache_key: deps-v2-linux",
        "token = request.headers['Authorization']\npassword = getpass()\napi_key=settings.API_KEY",
        "def login(user, password: str, token: Optional[str] = None): return Client(token=token, password=new_password)",
        "GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}\nexport API_KEY=$KEY\nAPI_KEY=<your key>\nAPI_KEY=your-api-key-here",
        "OPENAI_API_KEY=sk-...\nTOKEN=xxxxxxxxxxxx\nAuthorization: Bearer <token>",
        "POSTGRES_PASSWORD=postgres DATABASE_URL=postgres://shop:shop@localhost/test pytest",
        "redis://user:${PASSWORD}@cache git@github.com:a/b.git https://example.org:8080/@scope/name",
        "Fixed in 3f2c1d9e8b7a6f5e4d3c2b1a0f9e8d7c6b5a4f3e for order 550e8400-e29b-41d4-a716-446655440000",
        f"integrity sha512-{RANDOM * 2}== https://docs.example.org/d/{RANDOM * 2}/edit",
        "AbstractS3MultipartUploadV2RequestHandlerFactory in src/main/java/org/Shop2/OrderV2Service",
        "sk-learn-compatible-estimators and npm_config_registry_mirror and hf_hub_download_with_retries",
        '{"password": "is too short", "token": "access_token", "jsonwebtoken": "^9.0.2"}',
        "private_key: ~/.ssh/id_ed25519\ntoken: src/auth/token2.py:12\nPASS: test_total2",
        f"A file that starts with {BEGIN} is refused, whatever follows",
        "- [ ] All tests pass: `uv run pytest`\nAsk for a token\nRelease2024x1 is out, with a Token ([#535](https://example.org/535))",
        "Use the token `color-primary-500` for buttons.\nAuthorization: `CanCanCan`",
        "Rename `password` to `password_v2`, and move /reset-password to /v2/reset?x=1.",
        'npm run test:token:e2e-chrome120\nfetch(url, {credentials: "same-site"})\nmake test FIRST_PASS=quick',
        "Rotate the secret `prod-db-credentials-2024`: kubectl get secret shop-db-2024-01",
        "The password is 12-character minimum. Fix password PROJ-1234",
        "self.password = password1\ntoken = jwt_token_v2\nkey = hashlib.sha256(b64encode(data)).hexdigest()",
        "pytest tests/auth.py::test_token tests/e2e_v2 with npm_config_target_arch_x64 and hf_hub_download_timeout_v2",
        "The token bug was fixed in 3f2c1d9e8b7a6f5e4d3c2b1a0f9e8d7c6b5a4f3e\ntoken_id: 9f8e7d6c5b4a39281706",
        "password: 八文字以上にする",
    ],
)
def test_what_only_speaks_of_secrets_stays(text):
    assert masked(text) == text


def test_data_is_masked_at_every_depth():
    assert masked_data({"a": ("x", [f"ghp_{RANDOM}"]), "b": 3}) == {"a": ["x", [MASK]], "b": 3}


PARTS = ["password", "KEY", ": ", "=", '"', "\n", "\r\n", " ", "- ", "İ", RANDOM, BEGIN, "://", "a:", "@", "sk-", "\\"]


@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_lines_stay_where_they_were(text):
    assert masked(text).count("\n") == text.count("\n")

from groundrules.cli.main import main

raise SystemExit(main())

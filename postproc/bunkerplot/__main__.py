from bunkerplot.cli import main

raise SystemExit(main())

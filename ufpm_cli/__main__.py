import sys

from ufpm_cli.main import main

sys.exit(main())

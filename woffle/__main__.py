"""`python -m woffle`."""

import sys

from woffle.command import main

sys.exit(main())

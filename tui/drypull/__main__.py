"""`python -m drypull`"""

from drypull.cli import main

if __name__ == "__main__":
    main()

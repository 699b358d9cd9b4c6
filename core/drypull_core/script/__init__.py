"""The script language of `.play` files and the command line."""

"""What surrounds the pages: the bars, the menus and the login."""

"""What pages are made of: actions, controls, links and rendering. Nothing here knows a page."""

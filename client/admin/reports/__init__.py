"""Reports for a range of dates: on screen, as a page to print and as a spreadsheet."""

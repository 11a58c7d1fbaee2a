"""The page of the review app. It also includes the styles and scripts of the report."""

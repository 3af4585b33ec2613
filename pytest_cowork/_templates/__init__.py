"""What `cowork new` and `cowork init` write into a project."""

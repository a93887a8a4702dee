"""What every form gets, whichever page it is on."""

"""One file for each guarantee. `onevoice.router` lists them, and says in which order their rules run."""

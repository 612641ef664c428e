"""Labels of candidate summaries, and the fitter of the weights that choose among them."""

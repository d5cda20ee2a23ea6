"""From a model's equations to its kernels. Layout and vectorising live here, so that no model has them."""

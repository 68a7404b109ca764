"""An encoder in the form that another library expects."""

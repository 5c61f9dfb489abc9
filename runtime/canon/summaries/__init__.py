"""Old turns folded into summaries, and old summaries into shorter ones."""

from .folding import folds_due
from .layers import cover, layer_of, span_of

__all__ = ["cover", "folds_due", "layer_of", "span_of"]

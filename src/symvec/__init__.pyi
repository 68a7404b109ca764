from . import compare as compare
from . import compose as compose
from . import core as core
from . import encoders as encoders
from . import evaluate as evaluate
from . import io as io
from . import neural as neural
from . import plots as plots
from . import syntax as syntax
from . import words as words
from .compare.scorer import PairScorer as PairScorer
from .core.errors import InputError as InputError
from .core.errors import InputWarning as InputWarning
from .encoders.encoder import Encoder as Encoder
from .encoders.learning.fine_tuning import fine_tune as fine_tune
from .encoders.learning.training import train as train
from .encoders.loading import load as load

__version__: str

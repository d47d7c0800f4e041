"""What is inside a neural network? One perceptron, then a network that reads capital letters."""

from plainfit.kit.lesson import Settings
from plainfit.kit.page import visit
from plainfit.lessons.handwriting import LESSON, results

results.head_start(results.recipe(Settings()))
visit(LESSON)

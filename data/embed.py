"""Write written/vectors.npz again: `python -m data.embed`. It needs the model, which `plainfit download` fetches."""

import numpy as np

from mlcore.teaching.search.library import Library
from mlcore.teaching.search.meaning import passage_texts, question_texts
from plainfit import language_model
from plainfit.lessons.search import controls, results


def texts() -> list[str]:
    """All that the lesson embeds until someone types a question of their own."""
    library = Library(results.passages())
    labelled = [*results.questions("development"), *results.questions("held_out")]
    chosen = [library.spelled_out(each.boolean) for each in labelled]
    questions = [*controls.SUGGESTED, *(each.words for each in labelled), *chosen]
    return sorted({*passage_texts(library.passages), *(text for each in questions for text in question_texts(each))})


if __name__ == "__main__":
    embed, names = language_model.load(), texts()
    vectors = np.array([embed(text) for text in names])
    # Only a vector's direction counts, so one byte a number is enough.
    small = np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    np.savez_compressed(results.VECTORS, texts="\n".join(names), vectors=small)

"""Train the summary and keyword models, print their cross-validated figures, and write webmine/text/data/*.json.

usage: python benchmarks/train_text.py CORPUS [summary] [keywords]      (needs scikit-learn and nltk)
"""

import json
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from text_corpus import BUDGETS, f1_at_5, keyword_form, rouge_1, rows

from webmine.text import keyphrases, summary
from webmine.text.analysis import Analysis
from webmine.text.phrases import Phrases
from webmine.text.weight import Features

DATA = Path(__file__).parent.parent / "webmine" / "text" / "data"
FOLDS = 5
FEATURES = (*Features._fields, "fullness", "cut")

# The search starts from the paper's formula and is drawn back to it.
START = {"terms": 1, "new_terms": 0.3, "length": -1, "clauses": -0.2, "position": -1, "cue": 0.7, "fullness": 4}
# Set by judgement: the corpus is news with no titles, and has few list items and little page furniture.
FIXED = {"title": 0.8, "short": -0.6, "aside": -0.5, "dependent": -0.15, "fragment": -1.8, "boilerplate": -1.5}
UNUSED = {"en": ("marks", "last", "fullness", "cut"), "zh": ()}
# Added by judgement: the corpus has no user dictionary and no title that is one phrase, as a job title is. And most of
# it is abstracts, where a keyword need not recur as it does on a page.
OWN_WORD_BONUS = 1.5
WHOLE_TITLE_BONUS = 3.0
RECURRENCE_BONUS = 0.6


class Summaries:
    def __init__(self, language):
        self.language = language

    def example(self, row):
        analysis = Analysis(row["text"], row["title"], None)
        return summary.contenders(analysis, *BUDGETS[self.language]), row["summary"]

    def score(self, model, example):
        candidates, reference = example
        return rouge_1(self.language, summary.choose(candidates, model, *BUDGETS[self.language]), reference)

    def fit(self, examples):
        """ROUGE has no gradient, so estimate one from random steps (an evolution strategy)."""
        random = np.random.default_rng(0)
        start = np.array([(START | FIXED).get(name, 0.0) for name in FEATURES])
        free = np.array([name not in (*FIXED, *UNUSED[self.language]) for name in FEATURES])
        path = [start]
        for _ in range(60):
            steps = random.normal(scale=0.25, size=(6, len(FEATURES))) * free
            gains = [self.mean(path[-1] + step, examples) - self.mean(path[-1] - step, examples) for step in steps]
            path.append(path[-1] + 25 * (gains @ steps) - 0.015 * (path[-1] - start))
        return dict(zip(FEATURES, np.mean(path[30:], axis=0).tolist(), strict=True))

    def mean(self, factors, examples):
        model = dict(zip(FEATURES, factors.tolist(), strict=True))
        return sum(self.score(model, example) for example in examples) / len(examples)


class Keywords:
    def __init__(self, language):
        self.language = language

    def example(self, row):
        return Analysis(row["text"], row["title"], None), row

    def score(self, model, example):
        analysis, row = example
        return f1_at_5(self.language, keyphrases.best(analysis, model, 10), row["keywords"])

    def fit(self, examples):
        """Logistic regression on whether a candidate is a true keyword. Each source of texts weighs the same."""
        sizes = Counter(row.get("set") for _, row in examples)
        labelled = [
            (features, label, len(examples) / len(sizes) / sizes[row.get("set")])
            for analysis, row in examples
            for features, label in self.candidates(analysis, row)
        ]
        features, labels, importance = zip(*labelled, strict=True)
        columns = DictVectorizer(sparse=False)
        regression = LogisticRegression(C=0.3, solver="newton-cholesky")
        regression.fit(columns.fit_transform(features), labels, importance)
        model = dict(zip(columns.feature_names_, regression.coef_[0].tolist(), strict=True))
        model["count"] += RECURRENCE_BONUS
        model["is_title"] = WHOLE_TITLE_BONUS
        return model | {f"{place}_own": model[f"{place}_noun"] + OWN_WORD_BONUS for place in ("only", "first", "last")}

    def candidates(self, analysis, row):
        phrases, true = Phrases(analysis), {keyword_form(self.language, keyword) for keyword in row["keywords"]}
        for phrase, words in phrases.candidates(10).items():
            measures, traits = keyphrases.features(phrases, phrase, words)
            features = dict(zip(keyphrases.MEASURES, measures, strict=True)) | dict.fromkeys(traits, 1)
            yield features, keyword_form(self.language, keyphrases.spelling(analysis, f" {phrase} ")) in true


def cross_validate(task, examples):
    scores = []
    for fold in range(FOLDS):
        model = task.fit([example for index, example in enumerate(examples) if index % FOLDS != fold])
        scores += [task.score(model, example) for example in examples[fold::FOLDS]]
    return mean(scores)


def train(corpus, name):
    models = {}
    for language in ("en", "zh"):
        task = {"summary": Summaries, "keywords": Keywords}[name](language)
        examples = [task.example(row) for row in rows(corpus, name, language)]
        print(f"{name}_{language}: {cross_validate(task, examples):.3f} in {FOLDS}-fold cross-validation", flush=True)
        models[language] = {feature: round(factor, 2) for feature, factor in task.fit(examples).items()}
    (DATA / f"{name}.json").write_text(json.dumps(models, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for model_name in sys.argv[2:] or ("keywords", "summary"):
        train(Path(sys.argv[1]), model_name)

"""Accuracy and AUC by group."""

import pandas as pd
from sklearn.metrics import roc_auc_score


def accuracy_by(answers: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """`answers` has the columns `same` and `score`, and those to group by."""
    return pd.DataFrame(
        {
            **dict(zip(columns, names, strict=True)),
            "answers": len(own),
            "accuracy": ((own.score > 0) == own.same).mean(),
            "auc": roc_auc_score(own.same, own.score),
        }
        for names, own in answers.groupby(columns, sort=False)
    )

"""The figures that the two papers print."""

TABLE1 = {  # precision, recall, F1, accuracy; then the accuracy's deviation over folds
    "baseline": (0.688, 0.678, 0.682, 0.709, 0.017),
    "hrsn": (0.817, 0.819, 0.817, 0.832, 0.008),
    "hrsn-aug": (0.843, 0.837, 0.839, 0.853, 0.009),
    "hrsn-pretrain": (0.844, 0.818, 0.830, 0.847, 0.008),
}
TABLE1_COLUMNS = (
    "paper_precision",
    "paper_recall",
    "paper_f1",
    "paper_accuracy",
    "paper_accuracy_sd",
)

SFGRAM_AUTHORS = ("asimov", "dick", "silverberg", "average")
SFGRAM = {
    ("sfgram-task1", "wv"): (0.47, 0.73, 0.62, 0.61),
    ("sfgram-task1", "c3"): (0.52, 0.73, 0.63, 0.63),
    ("sfgram-task2", "true"): (0.35, 0.36, 0.65, 0.47),  # as printed; the mean is 0.45
    ("sfgram-task2", "svr"): (0.35, 0.36, 0.60, 0.44),
    ("sfgram-task2", "wv"): (0.18, 0.80, 0.75, 0.58),
    ("sfgram-task2", "c3"): (0.64, 0.85, 0.75, 0.75),
}

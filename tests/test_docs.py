from doc_examples import run_examples


def test_the_docs_examples_run_and_print_what_they_show(tmp_path):
    assert run_examples(tmp_path) >= 8

"""A job for testing the sandbox."""


def evaluate(report, code):
    names = {}
    try:
        exec(code, names)
    except (OSError, MemoryError) as error:
        names["result"] = type(error).__name__
    report(result=names.get("result"))

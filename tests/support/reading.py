from rules.reading.droids import read_droids


def droids_in(content, slug=None):
    return read_droids(content, slug).droids

"""A game in one file, read back."""

import gzip
import json
import re
from base64 import b64decode


def contents_of(path):
    data = re.search(r'<script id="contents".*?>(.*?)<', path.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(b64decode(data)))

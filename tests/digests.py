"""Digests of tables that depend on their values alone, not on dtypes or the version of pandas."""

import hashlib

import numpy as np
import pandas as pd

DECIMALS = 6


def column_digest(column):
    if pd.api.types.is_numeric_dtype(column):
        scaled = np.rint(column.to_numpy(float, na_value=np.nan) * 10**DECIMALS)
        content = np.nan_to_num(scaled, nan=-(2.0**62)).astype("<i8").tobytes()
    else:
        content = "\n".join(column.astype(object).fillna("").map(str)).encode()
    return hashlib.sha256(content).hexdigest()[:12]


def table_digest(table):
    columns = " ".join(column_digest(table[name]) for name in table)
    return hashlib.sha256(columns.encode()).hexdigest()[:12]

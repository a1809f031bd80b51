"""Serves scikit-learn to the benchmarks: one JSON request per line of standard input, one line in reply."""
import json
import sys

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler
from threadpoolctl import threadpool_limits

ESTIMATORS = {
    "pca": lambda: PCA(whiten=True),
    "pca-svd": lambda: PCA(whiten=True, svd_solver="full"),
    "standard": StandardScaler,
    "minmax": MinMaxScaler,
    "robust": RobustScaler,
    "standard-in-place": lambda: StandardScaler(copy=False),
    "minmax-in-place": lambda: MinMaxScaler(copy=False),
}

threadpool_limits(1)
for line in sys.stdin:
    request = json.loads(line)
    if "load" in request:
        data = np.fromfile(request["load"], request["dtype"]).reshape(request["shape"])
    elif "fit" in request:
        # Not fit_transform, which after an SVD returns U and so says nothing of the fitted model.
        result = ESTIMATORS[request["fit"]]().fit(data).transform(data)
    else:
        np.ascontiguousarray(result, "float64").tofile(request["save"])
    print("done", flush=True)

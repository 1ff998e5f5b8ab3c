"""Runs in BigARTM's own Python: reads ./job, and writes N.npz after N passes."""

import pickle
import time
from pathlib import Path

import artm
import numpy as np
from scipy import sparse

if __name__ == "__main__":
    *parts, n_topics, passes, lda, threads, n_words = pickle.loads(Path("job").read_bytes())
    X = sparse.csr_matrix(tuple(parts), shape=(len(parts[2]) - 1, n_words))
    on_disk = artm.BatchVectorizer(
        data_format="bow_n_wd",
        n_wd=X.T.tocsr(),
        vocabulary={word: str(word) for word in range(n_words)},
        batch_size=-(-X.shape[0] // threads),
    )
    model = artm.ARTM(
        num_topics=n_topics,
        dictionary=on_disk.dictionary,
        num_processors=threads,
        num_document_passes=10 if lda else 1,
        cache_theta=not lda,
        reuse_theta=not lda,
        theta_columns_naming="title",
    )
    if lda:
        model.regularizers.add(artm.SmoothSparsePhiRegularizer(tau=0.1))
        model.regularizers.add(artm.SmoothSparseThetaRegularizer(tau=0.1))
    messages = [
        artm.messages.Batch.FromString(path.read_bytes())
        for path in sorted(Path(on_disk.data_path).glob("*.batch"))
    ]
    batches = artm.BatchVectorizer(batches=messages, process_in_memory_model=model)
    seconds = 0.0
    for done, total in zip([0, *passes], passes, strict=False):
        began = time.perf_counter()
        model.fit_offline(batches, num_collection_passes=total - done)
        seconds += time.perf_counter() - began
        factors = []
        if lda:
            for table, size in (model.transform(batches).T, X.shape[0]), (model.get_phi(), n_words):
                table.index = [
                    int(key[-1] if isinstance(key, tuple) else key) for key in table.index
                ]
                factors.append(table.reindex(range(size), fill_value=1e-30).to_numpy())
            factors[1] = factors[1].T
        np.savez(f"{total}.npz", seconds, *factors)

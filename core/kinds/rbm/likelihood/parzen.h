#pragma once

#include "kinds/rbm/training/trainer.h"
#include "numeric/matrix.h"
#include "numeric/moments.h"
#include "numeric/thread_pool.h"
#include "numeric/work_done.h"

// The measure of Desjardins and others (2010): how well round Gaussians, centred on a model's
// samples, explain grey images. It rewards samples that cover the data, and is no likelihood of the
// model.
namespace tempera {

// For each sigma, the mean log-density of the images. Each image adds one to `work`.
std::vector<Mean> parzenScores(const Matrix& samples, const Matrix& images,
                               std::span<const double> sigmas, ThreadPool& pool, WorkDone& work);

// p(v | h) of each cold chain in turn, after every `spacing` steps of a frozen trainer. Each sample
// adds one to `work`.
Matrix greySamples(Trainer& frozen, int count, int spacing, ThreadPool& pool, WorkDone& work);

}  // namespace tempera

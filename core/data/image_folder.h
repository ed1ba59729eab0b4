#pragma once

#include <functional>

#include "data/data_files.h"
#include "data/data_set.h"

namespace tempera {

// Decoding is left to the program, as the core does not link Qt GUI. It must be safe on any thread.
struct ImageDecoder {
    std::function<std::optional<ImageShape>(const std::filesystem::path&)>
        shapeOf;  // None if it is no image.
    // Grey levels at this size, row by row. Throws InputError.
    std::function<std::vector<std::uint8_t>(const std::filesystem::path&, ImageShape)> decode;
};
void setImageDecoder(ImageDecoder decoder);

bool isImageFile(const std::filesystem::path& file);
bool holdsImages(const std::filesystem::path& folder);

// Sub-folders are classes, unless they are named for the training, validation and test sets. With
// no `size`, it is taken from the first image.
FileParts readImageFolder(const std::filesystem::path& folder, const std::vector<double>& size,
                          FileFindings& found, const std::stop_token& stop);

}  // namespace tempera

#pragma once

namespace tempera {

// Lets the core read folders of images, through Qt.
void installImageDecoder();

}  // namespace tempera

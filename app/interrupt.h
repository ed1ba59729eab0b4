#pragma once

namespace tempera {

// From here on the first Ctrl-C or request to terminate is only noted; a second ends the program.
void catchInterrupts();
bool wasInterrupted();

}  // namespace tempera

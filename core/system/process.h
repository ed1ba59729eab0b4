#pragma once

// What the program asks of the system that runs it.
namespace tempera {

// Those that this process is allowed to use.
int availableCores();

bool errorsGoToATerminal();
bool hasDisplay();

// From here on, a file that outgrows a limit is a write error, like a full disk, and not the end.
void surviveFailedWrites();

// From here on the first Ctrl-C or request to terminate is only noted; a second ends the program.
// A hang-up is noted likewise, and a closed pipe is a write error.
void catchInterrupts();
bool wasInterrupted();

}  // namespace tempera

#pragma once

namespace tempera {

// Reads the command line, carries out the command that it names, and returns the exit status.
int dispatch(int argc, char** argv);

}  // namespace tempera

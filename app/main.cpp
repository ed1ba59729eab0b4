#include <cstdio>

#include "command_line.h"
#include "commands.h"
#include "export/image_decoder.h"
#include "system/input_error.h"
#include "system/process.h"

int main(int argc, char** argv) {
    using namespace tempera;
    const auto report = [](const char* message, int status) {
        std::fprintf(stderr, "tempera: %s\n", message);
        return status;
    };
    surviveFailedWrites();
    try {
        installImageDecoder();
        const int status = dispatch(argc, argv);
        return std::fflush(stdout) == 0 ? status : report("cannot write the output", kFailed);
    } catch (const InputError& error) {
        return report(error.what(), kBadInput);
    } catch (const std::bad_alloc&) {
        return report("out of memory; use a smaller model, or fewer chains or arms", kFailed);
    } catch (const std::exception& error) {
        return report(error.what(), kFailed);
    }
}

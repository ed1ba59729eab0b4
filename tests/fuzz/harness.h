#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "settings/settings.h"

namespace tempera::fuzz {

// Each target defines these two. Any exception from read() but an InputError is a finding.
std::vector<std::string> seeds();
void read(std::string_view bytes);

// Writes a file in a folder that lasts as long as the program.
std::filesystem::path fileOf(const std::string& name, std::string_view bytes);

// Removes the first line, and returns it without its line break.
std::string_view takeLine(std::string_view& bytes);

// For one of several readers of the same bytes: its refusal does not stop the others.
void mayRefuse(const std::function<void()>& work);

// Loads a data file, and checks that all its parts agree in size.
void readAsData(const std::filesystem::path& file, const Settings& keys = {});

// A broken promise is a finding too.
void require(bool holds, const char* promise);

}  // namespace tempera::fuzz

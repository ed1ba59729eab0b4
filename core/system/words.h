#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Quantities as messages, tables and labels show them.
namespace tempera {

std::string withCommas(std::int64_t number);                      // 500,000
std::string counted(std::int64_t number, std::string_view noun);  // 1 sweep, 2,000 sweeps
std::string inBytes(double bytes);                                // 1.5 GB
std::string asClock(double seconds);                              // 0:29, 1:02:03

}  // namespace tempera

#pragma once

#include "kinds/rbm/methods/method.h"

namespace tempera {

Method cd(ChainOptions options);

}  // namespace tempera

#pragma once

#include "kinds/rbm/methods/method.h"

namespace tempera {

Method pcd(ChainOptions options);

}  // namespace tempera

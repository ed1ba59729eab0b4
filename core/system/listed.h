#pragma once

// What `Type make()` returns, where `make` is defined in a file of its own and has no header. So a
// new item is one file and one line of a list. Use it outside unnamed namespaces.
#define TEMPERA_LISTED(Type, make) \
    [] {                           \
        extern Type make();        \
        return make();             \
    }()

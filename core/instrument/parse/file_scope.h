#pragma once

#include "core/instrument/parse/parsed_program.h"

#include <map>

namespace lanescope::instrumenter {

/// A name that a program's own files declare at file scope.
struct DeclaredName {
    /// A function or variable that other units can reach.
    bool isLinked = false;
    /// For a struct, union or enum, a text that is the same wherever the type is.
    std::string definition;
    /// How often the name is written, up to the end of its last declaration.
    std::size_t mentions = 0;
};

struct FileScope {
    std::map<std::string, DeclaredName> names;
    std::set<std::string> macros;
};

FileScope fileScopeOf(const ParsedProgram& parsed);

} // namespace lanescope::instrumenter

#pragma once

#include "core/experiment/definition.h"

#include <set>

namespace lanescope::spec {

using NameSet = std::set<std::string, std::less<>>;

/// Adds every word that could be a name.
void addNamesIn(std::string_view text, NameSet& names);

/// Capitals aside, one letter is wrong, missing or extra, or two are swapped. Names that differ in a digit are a
/// series.
bool isMisspeltAs(std::string_view meant, std::string_view written);
std::string adviceToRespell(const std::string& meant);

/// The parameters that a reference takes for the options that it is not given.
std::vector<std::string> parametersTakenBy(const Reference& reference);

/// Every name that some choice of parameters might read: numbers, buffers and routines alike. It errs towards more.
NameSet namesReadBy(const Definition& definition, const std::vector<KernelSignature>& kernels,
                    const std::vector<SourceFile>& sources);

} // namespace lanescope::spec

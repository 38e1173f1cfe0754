#pragma once

#include "core/program/verdict.h"

#include <functional>

namespace lanescope::spec {

struct Comparison {
    /// What stands before "verified" in the headline.
    std::string subject;
    /// If not, the same values in any order are right.
    bool ordered = true;
    /// The relative error that a floating-point value may have.
    double tolerance = 0;
};

Verdict compare(const Array& result, const Array& expected, const Comparison& comparison);

/// Both are of one type. With a tolerance, a device may also have flushed tiny values to zero.
std::optional<std::size_t> firstDifference(const Array& result, const Array& expected, double tolerance);

/// For Verdict::wrong.
Array flagsOf(std::size_t length, const std::function<bool(std::size_t)>& isSet);

/// Sets Verdict::wrong where only the first wrong value is known: to those that are about as far off, or further.
void flagWrongValues(Verdict& verdict, const Array& result);

/// A result whose integer type cannot hold all of `values` is judged in their type, so that the reference does not lose
/// what the kernel lost.
Verdict judgeWithoutLoss(const Array& result, const Array& values, const std::function<Verdict(const Array&)>& judge);

/// Sets `verified` and the headline from `expected` and `firstWrong`, and says what is wrong.
void conclude(Verdict& verdict, const Array& result, const std::string& subject, bool quotesValue = false);

/// Says where the result has NaN, an infinity or a negative zero.
void remarkOnSpecialValues(Verdict& verdict, const Array& result);

/// The largest relative error of one rounding to the type; zero for an integer.
double roundoff(ScalarType type);

double smallestNormal(ScalarType type);

Array converted(const Array& values, ScalarType type);

/// Ascending, with -0 before 0 and NaN at the ends.
Array sorted(const Array& values);

} // namespace lanescope::spec

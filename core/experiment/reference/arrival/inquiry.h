#pragma once

#include "core/base/error.h"
#include "core/experiment/reference/arrival/stand_ins.h"
#include "core/program/plan.h"
#include "core/program/verdict.h"

namespace lanescope::spec {

/// Where a rerun's result is not the reference's.
struct Discrepancy {
    enum class Force : std::uint8_t {
        /// Rounding explains it if it goes away once fewer inputs take part.
        MayBeRounding,
        /// Only a loss explains it, or that the kernels were not made for such inputs.
        Suspect,
        Proof,
    };

    std::size_t position = 0;
    Scalar got;
    Scalar wanted;
    Force force = Force::Proof;
};

/// Thrown by a rerun that gives no answer. The message completes "Rounding could hide a lost input, and".
class CannotTell : public Error {
public:
    using Error::Error;
};

/// Some positions of the input, in any order.
using Sample = std::vector<std::size_t>;

/// How to find out whether every value of a buffer reaches a result that is right within rounding.
struct Inquiry {
    std::string buffer;
    Array input;
    /// What an input holds when it takes no part.
    double identity = 0;

    /// The user's own values, few enough at a time for each to show. They find a loss that depends on the value.
    std::vector<Sample> samples;
    std::function<std::optional<Discrepancy>(const Sample&)> runWithOnly;

    /// Every position has a stand-in once in each round. They find a loss that depends on the position.
    std::size_t rounds = 1;
    std::size_t parts = 1;
    std::function<std::optional<Discrepancy>(const Share&)> runWithStandIns;
};

/// Takes a verified verdict, and leaves it so only if the reruns agree. A remark says what was done.
void confirmArrival(Verdict& verdict, const Inquiry& inquiry);

/// `why` is as CannotTell's message.
void leaveUndecided(Verdict& verdict, const std::string& why);

// These throw CannotTell unless a rerun gave a result, or one of that length.
Array requireAnswer(std::optional<Array> result);
Array requireLength(std::optional<Array> result, std::size_t length);

/// Those that a launch takes or the host copies from.
std::set<BufferIndex> buffersTakenBy(const Plan& plan);

/// The rounds after which faults that offset each other have all but surely shown, if each has that chance to miss.
std::size_t roundsFor(double chanceToMiss, std::size_t inputLength);

} // namespace lanescope::spec

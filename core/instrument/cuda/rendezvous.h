#pragma once

#include "core/instrument/cuda/lane_meeting.h"

namespace lanescope::instrumenter::cuda {

/// Lets lanes meet that call a warp function in different arms of a branch. Each call jumps to one meeting point
/// behind the branch, and its lane comes back once all of its mask have been there.
class Rendezvous {
public:
    /// For one statement, whether it is such a branch. For more, whether the first has an arm that leaves, so that
    /// the others are its second arm. Lanes cannot be held up across any other meeting point.
    static bool isNeededBy(const FunctionWriter& writer, std::span<const clang::Stmt* const> statements);

    /// The writer's warp functions meet here while it lives.
    explicit Rendezvous(FunctionWriter& writer);
    Rendezvous(const Rendezvous&) = delete;
    Rendezvous& operator=(const Rendezvous&) = delete;
    ~Rendezvous();

    void join(const LaneMeeting& call);
    /// After the statements.
    void close();

private:
    /// Calls meet only if they are of one function and one type.
    struct Kind {
        std::string function;
        LaneMeeting meeting;
    };

    std::size_t kindOf(const LaneMeeting& call);
    /// Gives the code for whether a lane has to wait for another round.
    std::string findWaiting();

    FunctionWriter& m_writer;
    Label m_top;
    Label m_hub;
    /// Lanes on their way back go from call to call until they are at their own.
    Label m_nextCall;
    /// Variables. A lane's kind counts from 1, and is zero before its first call.
    std::string m_kind;
    std::string m_site;
    std::string m_mask;
    std::string m_lane;
    std::string m_waits;
    std::vector<Kind> m_kinds;
    /// The call in the most loops, which is taken for the one that goes round if the rounds never end.
    std::optional<StatementId> m_innermost;
};

} // namespace lanescope::instrumenter::cuda

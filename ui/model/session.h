#pragma once

#include "ui/model/bench.h"
#include "ui/model/runs.h"

namespace lanescope {

/// The parts that choose, run and show one experiment. The window has one, and a comparison a second.
struct Session {
    Session(EngineService* service, Urgency urgency, Preparer prepare)
        : engines(service), devices(service), timing(service, urgency), runs(*this, urgency, std::move(prepare)) {}

    EngineService* engines;
    Messages messages;
    Cursor cursor;
    Choices choices{&messages};
    Devices devices;
    Timing timing;
    Runs runs;
    Bench bench{*this};
};

} // namespace lanescope

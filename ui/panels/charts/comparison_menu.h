#pragma once

#include "core/experiment/experiment.h"

#include <QMenu>

namespace lanescope {

/// Ticks the lessons and the devices that get a line beside the current ones.
class ComparisonMenu : public QMenu {
public:
    ComparisonMenu(QWidget* parent, std::function<void()> changed);

    /// Lists what there is. What is current stays ticked.
    void offer(const std::vector<Experiment>& lessons, const std::vector<DeviceInfo>& devices,
               const Experiment& currentLesson, const DeviceInfo& currentDevice);

    [[nodiscard]] const std::vector<Experiment>& lessons() const { return m_lessons; }
    [[nodiscard]] const std::vector<DeviceInfo>& devices() const { return m_devices; }
    /// Ticks a lesson in place of the one suggested before, until the user ticks or unticks any.
    void suggest(const Experiment& lesson);

private:
    void addTick(QMenu* menu, const QString& text, bool isCurrent, bool isTicked, std::function<void(bool)> set);

    std::function<void()> m_changed;
    std::vector<Experiment> m_lessons;
    std::vector<DeviceInfo> m_devices;
    bool m_userChose = false;
};

} // namespace lanescope

#pragma once

#include "ui/model/session.h"

#include <QMenu>

#include <set>

namespace lanescope {

/// Ticks the lessons, the devices and the stored measurements that stand beside the current ones, and opens and saves
/// files of measurements.
class ComparisonMenu : public QMenu {
public:
    ComparisonMenu(QWidget* parent, Session* session, std::function<void()> changed);

    /// Lists what there is. What is current stays ticked.
    void offer(const std::vector<Experiment>& lessons);

    // What is ticked, apart from the device on show.
    [[nodiscard]] const std::vector<Experiment>& lessons() const { return m_lessons; }
    [[nodiscard]] std::vector<DeviceInfo> devices() const;
    [[nodiscard]] std::vector<NamedSurvey> surveys() const;

    /// Ticks a lesson in place of the one suggested before, until the user ticks or unticks any.
    void suggest(const Experiment& lesson);

private:
    void addTick(QMenu* menu, const QString& text, bool isCurrent, bool isTicked, std::function<void(bool)> set);
    void addLessons(const std::vector<Experiment>& lessons);
    void addDevices();
    void addSurveys();
    [[nodiscard]] bool isOnShow(const NamedSurvey& stored) const;

    Session* m_session;
    std::function<void()> m_changed;
    std::vector<Experiment> m_lessons;
    std::vector<DeviceInfo> m_devices;
    std::set<QString> m_hiddenSurveys;
    bool m_userChose = false;
};

} // namespace lanescope

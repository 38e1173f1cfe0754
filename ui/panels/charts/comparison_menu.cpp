#include "ui/panels/charts/comparison_menu.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"

namespace lanescope {

ComparisonMenu::ComparisonMenu(QWidget* parent, Session* session, std::function<void()> changed)
    : QMenu(parent), m_session(session), m_changed(std::move(changed)) {}

std::vector<DeviceInfo> ComparisonMenu::devices() const {
    std::vector<DeviceInfo> others = m_session->choices.isReplay() ? std::vector<DeviceInfo>() : m_devices;
    std::erase(others, m_session->devices.current());
    return others;
}

bool ComparisonMenu::isOnShow(const NamedSurvey& stored) const {
    const std::vector<NamedSurvey>& carried = m_session->bench.carried();
    return !carried.empty() && carried.front().survey == stored.survey;
}

std::vector<NamedSurvey> ComparisonMenu::surveys() const {
    std::vector<NamedSurvey> others = m_session->bench.surveys();
    std::erase_if(others,
                  [this](const NamedSurvey& each) { return isOnShow(each) || m_hiddenSurveys.contains(each.name); });
    return others;
}

void ComparisonMenu::suggest(const Experiment& lesson) {
    if (!m_userChose) {
        m_lessons = {lesson};
    }
}

void ComparisonMenu::addTick(QMenu* menu, const QString& text, bool isCurrent, bool isTicked,
                             std::function<void(bool)> set) {
    QAction* action = menu->addAction(withoutMnemonics(text), this, [this, set = std::move(set)](bool ticked) {
        set(ticked);
        m_changed();
    });
    action->setCheckable(true);
    action->setChecked(isCurrent || isTicked);
    action->setEnabled(!isCurrent);
}

void ComparisonMenu::offer(const std::vector<Experiment>& lessons) {
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    clear();
    addLessons(lessons);
    addSeparator();
    addDevices();
    addSurveys();
    addSeparator();
    addAction("Open measurements…", this, [this] {
        askToOpen(parentWidget(), "Open measurements", {"Measurements (*.json)"},
                  [this](const std::filesystem::path& file) {
                      m_session->messages.attempt([&] { m_session->bench.open(file); });
                  });
    });
    addAction("Save measurements…", this, [this] {
        askToSave(parentWidget(), "Save the measurements", {"Measurements (*.json)"}, "measurements.json",
                  [this](const std::filesystem::path& file) {
                      m_session->messages.attempt([&] { m_session->bench.save(file); });
                  });
    });
}

void ComparisonMenu::addLessons(const std::vector<Experiment>& lessons) {
    const std::string current = m_session->bench.subject().value_or(RunRequest()).experiment.id;
    std::map<std::string, QMenu*> families;
    for (const Experiment& lesson : lessons) {
        if (!lesson.defaultInput || !lesson.twin.empty()) {
            continue;
        }
        QMenu*& family = families[lesson.family];
        if (family == nullptr) {
            family = addMenu(withoutMnemonics(toQt(lesson.family)));
        }
        addTick(family, toQt(lesson.title), lesson.id == current,
                std::ranges::count(m_lessons, lesson.id, &Experiment::id) != 0, [this, lesson](bool ticked) {
                    m_userChose = true;
                    std::erase_if(m_lessons, [&](const Experiment& each) { return each.id == lesson.id; });
                    if (ticked) {
                        m_lessons.push_back(lesson);
                    }
                });
    }
}

void ComparisonMenu::addSurveys() {
    for (const NamedSurvey& stored : m_session->bench.surveys()) {
        addTick(this, QString("%1, %2").arg(toQt(stored.survey->device), toQt(stored.survey->date)), isOnShow(stored),
                !m_hiddenSurveys.contains(stored.name), [this, name = stored.name](bool ticked) {
                    m_hiddenSurveys.erase(name);
                    if (!ticked) {
                        m_hiddenSurveys.insert(name);
                    }
                });
    }
}

void ComparisonMenu::addDevices() {
    if (m_session->choices.isReplay()) {
        return;
    }
    for (const DeviceInfo& device : m_session->devices.scan().devices) {
        addTick(this, QString("#%1 %2").arg(device.index).arg(toQt(device.name)),
                device == m_session->devices.current(), std::ranges::count(m_devices, device) != 0,
                [this, device](bool ticked) {
                    std::erase(m_devices, device);
                    if (ticked) {
                        m_devices.push_back(device);
                    }
                });
    }
}

} // namespace lanescope

comma: "、"
and: " 且 "
space: ""
page: "{n:,} 个页面"
record: "{n:,} 条记录"
all_sites: 全部站点
title: "{site} 分析报告"
as_of: "数据截至 {day}"
since: "自 {day}"
until: "至 {day}"
only_template: "模板 {name}"
on_summaries: 基于摘要挖掘
day: 天
week: 周
month: 月
year: 年
days: 天
weeks: 周
months: 个月
years: 年
day_of: "{start} 当天"
week_of: "{start} 起的一周"
month_of: "{start} 当月"
year_of: "{start} 年"

findings: 主要发现
nothing: 没有可分析的正文页面或记录。请先抓取站点，或放宽日期范围。
size: "共分析 {pages}、{records}。"
size_pages: "共分析 {pages}。"
duplicates: "另有 {n:,} 个近似重复的页面，已并入原页面。"

clusters: 聚类
clusters_found: "页面可分为 {n} 个主题。最大的一个占 {share:.0%}，主题词是 {terms}。"
clusters_few: "聚类至少需要 {n} 个有共同词语的页面。"
clusters_none: 这些页面没有分成明显不同的主题。
clusters_note: 用词相近的页面归为一个主题，以最能区别它的词语和最典型的页面命名。
terms: 特征词
typical: 典型页面
pages: 页面数

classes: 分类
classes_found: "在 {n} 个类别中预测页面类别，准确率为 {accuracy:.1%}；若总猜最常见的类别，则为 {guessing:.1%}。"
classes_weak: "无法从页面用词区分这些类别：准确率为 {accuracy:.1%}，而总猜最常见的类别也有 {guessing:.1%}。"
classes_applied: "原本没有类别的页面中，{predicted:,} 个已自动分类，{abstained:,} 个因把握不足而未分类。"
classes_none: 分类至少需要两个类别，每类若干页面。可用 --labels 提供标注文件。
classes_file: 类别来自您的标注文件。
classes_site: 类别来自站点列表页的栏目名称。
classes_note: "各项比例均来自对 {tested:,} 个已标注页面的 {folds} 折交叉验证。"
classes_sure: "分类器对其中 {sure:.0%} 有把握，这部分的准确率为 {right:.1%}。"
unmatched: "标注文件中有 {n:,} 个网址不在本次分析的页面之内，例如 {example}"
rare: "以下类别的页面少于 {n} 个，无法学习：{names}。"
label: 类别
given: 已标注
predicted: 自动分类
precision: 精确率
recall: 召回率
mistaken: 最常误判为

rules: 关联规则
rule_found: "{given} 的{subject}中，{confidence:.0%} 同时 {then}，是通常比例的 {lift:.1f} 倍。"
rules_none: 没有发现超出偶然范围的关联。
rules_note: 支持度是同一语言的数据中，条件与结果同时成立的比例；置信度是条件成立时结果也成立的比例；提升度是置信度与结果通常比例之比。关联不等于因果。
keyword: "含关键词“{value}”"
if: 条件
then: 结果
matches: 条数
support: 支持度
confidence: 置信度
lift: 提升度
more_in: "另有 {n:,} 条，见数据表 {table}。"

trends: 趋势
subject_pages: 页面
subject_records: " {template} 记录"
count_of: "{subject}数量"
median_of: "{subject}的 {measure} 中位数"
within: "{what}（{by} = {group}）"
rising: "{what}在上升，每{unit}约增加 {slope}。"
falling: "{what}在下降，每{unit}约减少 {slope}。"
steady: "{what}在 {n} {units}内没有明显趋势。"
expect: "预计 {when}约为 {value}，平均误差 {error}。"
few_dated: "以上趋势只基于有日期的{subject}（{dated:,}/{total:,}）。"
trends_few: "数据太少，无法判断{subject}的趋势：总数 {total:,}，有日期的 {dated:,}；至少需要 {rows} 条，且跨越 {periods} 个整天。"
forecast_few: "预测需要连续 {n} {units}的数据。"
forecast_note: "虚线是按{method}所作的预测，该方法在最近 {trials} {units}的回测中表现最好；色带是回测的平均误差。"
average: 平均值
recent: 最近三期
line: 线性趋势
season: 上一周期的同期值
dated_by: "日期取自 {field}（{dated:,} / {total:,}）。不完整的时段不计入。若站点在首次抓取前已删除旧页面，早期数量会偏低。"
highest: "{what}按 {by} 比较，{top} 最高（{most}），{bottom} 最低（{least}）。"
commonest: "{subject}中最常见的 {by} 是 {top}，占 {share:.0%}。"
per: "{what}（每{unit}）"
by: "{what}（按 {by}）"
shift_up: "自 {since} 起，{subject}中占比上升的有：{items}。"
shift_down: "自 {since} 起，{subject}中占比下降的有：{items}。"
shift_item: "{item}（从 {before:.0%} 到 {lately:.0%}）"
shifts: "{since} 以来的升降"
shifts_none: 没有哪个词语或取值的占比变化超出偶然范围。
item: 词语或取值
before: 此前占比
lately: 此后占比
course: 走势
is_rising: ↑ 上升
is_falling: ↓ 下降
is_steady: 无明显趋势
footer: "由 webmine 生成。相同的数据见数据库中以 analysis_ 开头的表（analysis = '{name}'）。"

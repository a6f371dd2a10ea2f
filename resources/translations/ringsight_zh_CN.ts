<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>About</name>
    <message>
        <source>Escapes</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>False rejects</source>
        <translation>误检</translation>
    </message>
    <message>
        <source>The model</source>
        <translation>模型信息</translation>
    </message>
    <message>
        <source>Its own standard</source>
        <translation>模型自带的判定标准</translation>
    </message>
    <message>
        <source>Measured on {images}.</source>
        <translation>测量所用图像：{images}。</translation>
    </message>
    <message>
        <source>It carries no figures. Evaluate it on your own labelled images.</source>
        <translation>该模型没有评估数据。请用您自己的已标注图像评估。</translation>
    </message>
    <message>
        <source>Model hash {hash}</source>
        <translation>模型哈希 {hash}</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>置信度</translation>
    </message>
    <message>
        <source>Length, mm</source>
        <translation>长度（mm）</translation>
    </message>
    <message>
        <source>Width, mm</source>
        <translation>宽度（mm）</translation>
    </message>
    <message>
        <source>On a processor it runs at 8 bits, which changed {count} of {total} verdicts.</source>
        <translation>在 CPU 上以 8 位精度运行，{total} 个判定中有 {count} 个因此改变。</translation>
    </message>
    <message>
        <source>It runs at full precision, as it did not pass a trial at 8 bits on {total} images.</source>
        <translation>以全精度运行，因为在 {total} 张图像上未通过 8 位精度试验。</translation>
    </message>
    <message>
        <source>It sees each frame resized to {window} px.</source>
        <translation>每帧缩放到 {window} px 后检测。</translation>
    </message>
    <message>
        <source>It works at {mm:g} mm a pixel, in windows of up to {window} px.</source>
        <translation>按每像素 {mm:g} mm 检测，窗口最大 {window} px。</translation>
    </message>
    <message>
        <source>It sees the part at a radius of {radius:.0f} px.</source>
        <translation>零件缩放到半径 {radius:.0f} px 后检测。</translation>
    </message>
    <message>
        <source>It sees frames at {zoom:g} × their size, in windows of up to {window} px.</source>
        <translation>图像按原尺寸的 {zoom:g} 倍检测，窗口最大 {window} px。</translation>
    </message>
</context>
<context>
    <name>AccountDialog</name>
    <message>
        <source>Change the password</source>
        <translation>修改密码</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>New engineer account</source>
        <translation>新建工程师账户</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>创建</translation>
    </message>
    <message>
        <source>The audit trail records each change under the engineer&apos;s name.</source>
        <translation>每项更改都会以工程师的姓名记入操作记录。</translation>
    </message>
    <message>
        <source>From now on, only an engineer can change recipes and settings. There is no default password, so keep this one safe.</source>
        <translation>此后只有工程师才能更改配方和设置。系统没有默认密码，请妥善保管此密码。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>姓名</translation>
    </message>
    <message>
        <source>Password, of 8 characters or more</source>
        <translation>密码（至少 8 个字符）</translation>
    </message>
    <message>
        <source>The password again</source>
        <translation>再次输入密码</translation>
    </message>
    <message>
        <source>The two passwords differ. Type them again.</source>
        <translation>两次输入的密码不一致，请重新输入。</translation>
    </message>
</context>
<context>
    <name>AlarmBar</name>
    <message>
        <source>Acknowledge</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>All {count} alarms</source>
        <translation>全部 {count} 条报警</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>PLC</source>
        <translation>PLC</translation>
    </message>
    <message>
        <source>Emergency stop</source>
        <translation>急停</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>配方</translation>
    </message>
    <message>
        <source>Detector</source>
        <translation>检测器</translation>
    </message>
    <message>
        <source>Missed deadline</source>
        <translation>检测超时</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>检测记录</translation>
    </message>
    <message>
        <source>Disk</source>
        <translation>磁盘</translation>
    </message>
    <message>
        <source>Rejects in a row</source>
        <translation>连续剔除</translation>
    </message>
    <message>
        <source>Falling yield</source>
        <translation>合格率下降</translation>
    </message>
    <message>
        <source>Challenge parts</source>
        <translation>样件点检</translation>
    </message>
    <message>
        <source>Internal fault</source>
        <translation>内部故障</translation>
    </message>
    <message>
        <source>Alarms</source>
        <translation>报警</translation>
    </message>
    <message>
        <source>Acknowledge all</source>
        <translation>全部确认</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>The cause stands</source>
        <translation>故障仍存在</translation>
    </message>
    <message>
        <source>The cause has gone</source>
        <translation>故障已消除</translation>
    </message>
</context>
<context>
    <name>AlarmList</name>
    <message>
        <source>Raised</source>
        <translation>发生时间</translation>
    </message>
    <message>
        <source>Cleared</source>
        <translation>消除时间</translation>
    </message>
    <message>
        <source>Acknowledged</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Alarm</source>
        <translation>报警内容</translation>
    </message>
    <message>
        <source>Each alarm is listed here, with who acknowledged it.</source>
        <translation>这里列出每条报警及其确认人。</translation>
    </message>
    <message>
        <source>No alarm so far</source>
        <translation>暂无报警</translation>
    </message>
</context>
<context>
    <name>AuditList</name>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Who</source>
        <translation>操作人</translation>
    </message>
    <message>
        <source>What</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Releases, overrides, acknowledgements and settings are recorded here.</source>
        <translation>发布、例外限值、报警确认和设置更改都记录在这里。</translation>
    </message>
    <message>
        <source>Nothing has been changed so far</source>
        <translation>暂无更改</translation>
    </message>
</context>
<context>
    <name>Browser</name>
    <message>
        <source>{shown:,} of {total:,} shown</source>
        <translation>显示 {shown:,} / {total:,}</translation>
    </message>
    <message>
        <source>Reviewed {count:,}</source>
        <translation>已复判 {count:,}</translation>
    </message>
    <message>
        <source>Escapes {count:,}</source>
        <translation>漏检 {count:,}</translation>
    </message>
    <message>
        <source>False rejects {count:,}</source>
        <translation>误检 {count:,}</translation>
    </message>
    <message>
        <source>Count the {count:,} with no label file as good</source>
        <translation>将没有标注文件的 {count:,} 张计为良品</translation>
    </message>
</context>
<context>
    <name>CameraPanel</name>
    <message>
        <source>Find cameras</source>
        <translation>查找相机</translation>
    </message>
    <message>
        <source>Station name</source>
        <translation>工位名称</translation>
    </message>
    <message>
        <source>Shots a part</source>
        <translation>每件拍照次数</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>As it is</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>Software</source>
        <translation>软触发</translation>
    </message>
    <message>
        <source>Hardware</source>
        <translation>硬触发</translation>
    </message>
    <message>
        <source>Free-run</source>
        <translation>连续采集</translation>
    </message>
    <message>
        <source>Trigger</source>
        <translation>触发方式</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入线</translation>
    </message>
    <message>
        <source>Rising</source>
        <translation>上升沿</translation>
    </message>
    <message>
        <source>Falling</source>
        <translation>下降沿</translation>
    </message>
    <message>
        <source>Edge</source>
        <translation>触发沿</translation>
    </message>
    <message>
        <source>Exposure, µs</source>
        <translation>曝光（µs）</translation>
    </message>
    <message>
        <source>Gain, dB</source>
        <translation>增益（dB）</translation>
    </message>
    <message>
        <source>Pixel format</source>
        <translation>像素格式</translation>
    </message>
    <message>
        <source>Bearing</source>
        <translation>轴承</translation>
    </message>
    <message>
        <source>Gear</source>
        <translation>齿轮</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>零件</translation>
    </message>
    <message>
        <source>Face</source>
        <translation>端面</translation>
    </message>
    <message>
        <source>Wall</source>
        <translation>外径面</translation>
    </message>
    <message>
        <source>Bore</source>
        <translation>内孔</translation>
    </message>
    <message>
        <source>Surface</source>
        <translation>检测面</translation>
    </message>
    <message>
        <source>Size, px</source>
        <translation>尺寸（px）</translation>
    </message>
    <message>
        <source>Bad share, 0 to 1</source>
        <translation>不良比例（0 至 1）</translation>
    </message>
    <message>
        <source>Bits in 16-bit files</source>
        <translation>16 位文件的有效位数</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Settings file (.pfs)</source>
        <translation>参数文件（.pfs）</translation>
    </message>
    <message>
        <source>Images from</source>
        <translation>图像来源</translation>
    </message>
    <message>
        <source>{model} (recipe)</source>
        <translation>{model}（配方）</translation>
    </message>
    <message>
        <source>What was taught may no longer hold. See the ⚠ tabs.</source>
        <translation>已示教的内容可能不再适用。请查看带 ⚠ 的选项卡。</translation>
    </message>
    <message>
        <source>Basler {serial}</source>
        <translation>Basler {serial}</translation>
    </message>
    <message>
        <source>USB camera {n}</source>
        <translation>USB 相机 {n}</translation>
    </message>
    <message>
        <source>Folder of images</source>
        <translation>图像文件夹</translation>
    </message>
    <message>
        <source>Video file</source>
        <translation>视频文件</translation>
    </message>
    <message>
        <source>Simulated parts</source>
        <translation>模拟零件</translation>
    </message>
    <message>
        <source>Choose a source…</source>
        <translation>选择来源…</translation>
    </message>
    <message>
        <source>A folder of images…</source>
        <translation>图像文件夹…</translation>
    </message>
    <message>
        <source>A video file…</source>
        <translation>视频文件…</translation>
    </message>
    <message>
        <source>Cameras found: {n}. Choose one as the source.</source>
        <translation>找到 {n} 台相机。请选择一台作为来源。</translation>
    </message>
    <message>
        <source>No camera was found. Check its power and cable, and close pylon Viewer.</source>
        <translation>未找到相机。请检查电源和线缆，并关闭 pylon Viewer。</translation>
    </message>
    <message>
        <source>Looking for cameras…</source>
        <translation>正在查找相机…</translation>
    </message>
    <message>
        <source>A folder of images</source>
        <translation>图像文件夹</translation>
    </message>
    <message>
        <source>A video file</source>
        <translation>视频文件</translation>
    </message>
    <message>
        <source>Camera settings</source>
        <translation>相机参数</translation>
    </message>
    <message>
        <source>pylon settings (*.pfs)</source>
        <translation>pylon 参数文件 (*.pfs)</translation>
    </message>
</context>
<context>
    <name>CapturePanel</name>
    <message>
        <source>Save frames of good and bad parts, then mark their defects in Review.</source>
        <translation>保存良品和不良品的图像，再到“复判”页标注缺陷。</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>采图</translation>
    </message>
    <message>
        <source>Every new frame</source>
        <translation>保存每个新帧</translation>
    </message>
    <message>
        <source>Open in Review</source>
        <translation>在“复判”中打开</translation>
    </message>
    <message>
        <source>Captured now: {n}</source>
        <translation>本次已采集：{n}</translation>
    </message>
    <message>
        <source>This frame is saved.</source>
        <translation>此帧已保存。</translation>
    </message>
    <message>
        <source>Capture an image first.</source>
        <translation>请先采集一张图像。</translation>
    </message>
    <message>
        <source>Where captured images go</source>
        <translation>采集图像的保存位置</translation>
    </message>
</context>
<context>
    <name>ChallengeBanner</name>
    <message>
        <source>Show the parts</source>
        <translation>查看零件</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Challenge failed: master {number} should be {expected} and was {found}. Hold every part passed since the last good check.</source>
        <translation>点检未通过：第 {number} 个样件应为{expected}，实际为{found}。请隔离上次点检通过以来放行的所有零件。</translation>
    </message>
    <message>
        <source>A master was not inspected. Run the challenge again.</source>
        <translation>有样件未完成检测。请重新点检。</translation>
    </message>
    <message>
        <source>Challenge passed: every master was judged as it should be.</source>
        <translation>点检通过：所有样件均判定正确。</translation>
    </message>
    <message>
        <source>Challenge: waiting for master {number} of {count}, a known bad part.</source>
        <translation>点检：等待第 {number} 个样件（共 {count} 个），应放入不良样件。</translation>
    </message>
    <message>
        <source>Challenge: waiting for master {number} of {count}, a known good part.</source>
        <translation>点检：等待第 {number} 个样件（共 {count} 个），应放入良品样件。</translation>
    </message>
</context>
<context>
    <name>ChallengeDialog</name>
    <message>
        <source>Challenge parts</source>
        <translation>样件点检</translation>
    </message>
    <message>
        <source>Begin</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>The next parts that enter the machine are taken for masters: first the known bad ones, then the known good ones. They do not count as production.</source>
        <translation>接下来进入设备的零件将被视为样件：先放不良样件，再放良品样件。样件不计入产量。</translation>
    </message>
    <message>
        <source>Known bad masters</source>
        <translation>不良样件数</translation>
    </message>
    <message>
        <source>Known good masters</source>
        <translation>良品样件数</translation>
    </message>
    <message>
        <source>This line is simulated and cannot be fed masters, so it may well fail.</source>
        <translation>这是模拟产线，无法投入样件，点检很可能不通过。</translation>
    </message>
</context>
<context>
    <name>ChangeTable</name>
    <message>
        <source>Looked for</source>
        <translation>检测</translation>
    </message>
    <message>
        <source>Ignored</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Changes: {n}</source>
        <translation>更改：{n} 项</translation>
    </message>
    <message>
        <source>▲ Looser</source>
        <translation>▲ 放宽</translation>
    </message>
    <message>
        <source>▼ Stricter</source>
        <translation>▼ 加严</translation>
    </message>
</context>
<context>
    <name>CheckList</name>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Masters</source>
        <translation>样件</translation>
    </message>
    <message>
        <source>Run the known good and known bad masters from the Live page.</source>
        <translation>请在“实时”页用良品样件和不良样件点检。</translation>
    </message>
    <message>
        <source>No challenge check so far</source>
        <translation>暂无点检记录</translation>
    </message>
    <message>
        <source>Parts passed since the last good check</source>
        <translation>上次点检通过以来放行的零件</translation>
    </message>
    <message>
        <source>✓ Good</source>
        <translation>✓ 通过</translation>
    </message>
    <message>
        <source>✗ Misjudged</source>
        <translation>✗ 判定错误</translation>
    </message>
    <message>
        <source>{result} (simulated)</source>
        <translation>{result}（模拟）</translation>
    </message>
    <message>
        <source>Choose a check in which a master was misjudged.</source>
        <translation>请选择一条样件判定错误的点检记录。</translation>
    </message>
</context>
<context>
    <name>ChecksPanel</name>
    <message>
        <source>Add frames of a few good parts, well lit and in focus. Then teach.</source>
        <translation>添加几个良品的图像，要求光照良好、对焦清晰，然后示教。</translation>
    </message>
    <message>
        <source>Add this frame</source>
        <translation>添加此帧</translation>
    </message>
    <message>
        <source>Drop the added frames</source>
        <translation>清除已添加的帧</translation>
    </message>
    <message>
        <source>Teach</source>
        <translation>示教</translation>
    </message>
    <message>
        <source>Teach from a folder…</source>
        <translation>从文件夹示教…</translation>
    </message>
    <message>
        <source>Forget them</source>
        <translation>清除示教</translation>
    </message>
    <message>
        <source>Least grey level</source>
        <translation>灰度下限</translation>
    </message>
    <message>
        <source>Greatest grey level</source>
        <translation>灰度上限</translation>
    </message>
    <message>
        <source>Least evenness</source>
        <translation>均匀度下限</translation>
    </message>
    <message>
        <source>Least sharpness</source>
        <translation>清晰度下限</translation>
    </message>
    <message>
        <source>This teaching was done with another camera setting, view, scale or model.</source>
        <translation>示教时所用的相机参数、视图、标定或模型与现在不同。</translation>
    </message>
    <message>
        <source>Add this frame ({n} added)</source>
        <translation>添加此帧（已添加 {n}）</translation>
    </message>
    <message>
        <source>{n} frames are enough.</source>
        <translation>{n} 帧已足够。</translation>
    </message>
    <message>
        <source>Reading the model…</source>
        <translation>正在读取模型…</translation>
    </message>
    <message>
        <source>Add a frame first.</source>
        <translation>请先添加一帧。</translation>
    </message>
    <message>
        <source>This frame: grey level {grey:.0f}, evenness {even:.2f}, sharpness {sharp:.2f}</source>
        <translation>此帧：灰度 {grey:.0f}，均匀度 {even:.2f}，清晰度 {sharp:.2f}</translation>
    </message>
    <message>
        <source>Not taught: only the model&apos;s default checks hold.</source>
        <translation>未示教：仅使用模型的默认图像检查。</translation>
    </message>
    <message>
        <source>Taught</source>
        <translation>已示教</translation>
    </message>
    <message>
        <source>frame {0} × {1} px</source>
        <translation>图像 {0} × {1} px</translation>
    </message>
    <message>
        <source>radius {0:.0f} to {1:.0f} px</source>
        <translation>半径 {0:.0f} 至 {1:.0f} px</translation>
    </message>
    <message>
        <source>Frame {n}</source>
        <translation>第 {n} 帧</translation>
    </message>
    <message>
        <source>Good frames from this camera</source>
        <translation>此相机拍摄的良品图像</translation>
    </message>
</context>
<context>
    <name>ClassChooser</name>
    <message>
        <source>Class of the box</source>
        <translation>标注框的类别</translation>
    </message>
    <message>
        <source>New class…</source>
        <translation>新建类别…</translation>
    </message>
    <message>
        <source>New class</source>
        <translation>新建类别</translation>
    </message>
    <message>
        <source>What is this kind of defect called?</source>
        <translation>这种缺陷叫什么名称？</translation>
    </message>
</context>
<context>
    <name>Classes</name>
    <message>
        <source>Black spot</source>
        <translation>黑斑</translation>
    </message>
    <message>
        <source>Dent</source>
        <translation>磕碰伤</translation>
    </message>
    <message>
        <source>Groove</source>
        <translation>沟痕</translation>
    </message>
    <message>
        <source>Material waste</source>
        <translation>料废</translation>
    </message>
    <message>
        <source>Scratch</source>
        <translation>划伤</translation>
    </message>
    <message>
        <source>Wear</source>
        <translation>磨损</translation>
    </message>
    <message>
        <source>Abraded tooth</source>
        <translation>齿面磨损</translation>
    </message>
    <message>
        <source>Broken tooth</source>
        <translation>断齿</translation>
    </message>
    <message>
        <source>Missing tooth</source>
        <translation>缺齿</translation>
    </message>
    <message>
        <source>Pitting</source>
        <translation>点蚀</translation>
    </message>
    <message>
        <source>Crazing</source>
        <translation>龟裂</translation>
    </message>
    <message>
        <source>Inclusion</source>
        <translation>夹杂</translation>
    </message>
    <message>
        <source>Patches</source>
        <translation>斑块</translation>
    </message>
    <message>
        <source>Pitted surface</source>
        <translation>麻面</translation>
    </message>
    <message>
        <source>Rolled in scale</source>
        <translation>氧化铁皮压入</translation>
    </message>
    <message>
        <source>Scratches</source>
        <translation>划痕</translation>
    </message>
</context>
<context>
    <name>ConfusionMatrix</name>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Found as</source>
        <translation>检出类别</translation>
    </message>
    <message>
        <source>Labelled as</source>
        <translation>标注类别</translation>
    </message>
</context>
<context>
    <name>Context</name>
    <message>
        <source>The recipe could not be opened</source>
        <translation>无法打开配方</translation>
    </message>
</context>
<context>
    <name>Controls</name>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Challenge</source>
        <translation>点检</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Use the machine&apos;s own manual and auto selector.</source>
        <translation>请使用设备上的手动/自动选择开关。</translation>
    </message>
    <message>
        <source>A challenge is under way.</source>
        <translation>正在点检。</translation>
    </message>
    <message>
        <source>The line is started.</source>
        <translation>产线已启动。</translation>
    </message>
    <message>
        <source>The line is stopped.</source>
        <translation>产线已停止。</translation>
    </message>
    <message>
        <source>Type or scan the lot. The counts on this page are the lot&apos;s.</source>
        <translation>输入或扫描批次号。本页的计数只统计该批次。</translation>
    </message>
</context>
<context>
    <name>Curves</name>
    <message>
        <source>Training loss</source>
        <translation>训练损失</translation>
    </message>
    <message>
        <source>Box</source>
        <translation>检测框</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Edge</source>
        <translation>边界</translation>
    </message>
    <message>
        <source>Accuracy on held-out windows, %</source>
        <translation>验证窗口上的精度（%）</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>轮次</translation>
    </message>
</context>
<context>
    <name>CycleView</name>
    <message>
        <source>Milliseconds</source>
        <translation>毫秒</translation>
    </message>
    <message>
        <source>Parts</source>
        <translation>件数</translation>
    </message>
    <message>
        <source>From a part&apos;s last trigger to its verdict</source>
        <translation>从零件最后一次触发到给出判定</translation>
    </message>
    <message>
        <source>{share} % within {time} ms</source>
        <translation>{share} % 在 {time} ms 以内</translation>
    </message>
</context>
<context>
    <name>DataFields</name>
    <message>
        <source>Station whose view and scale apply</source>
        <translation>采用哪个工位的视图和标定</translation>
    </message>
    <message>
        <source>Are good</source>
        <translation>视为良品</translation>
    </message>
    <message>
        <source>Are left out</source>
        <translation>不使用</translation>
    </message>
    <message>
        <source>None, or the folder&apos;s own</source>
        <translation>不指定，或用文件夹自带的</translation>
    </message>
    <message>
        <source>Images with no label file</source>
        <translation>没有标注文件的图像</translation>
    </message>
</context>
<context>
    <name>DefectsView</name>
    <message>
        <source>Parts rejected (running share)</source>
        <translation>剔除件数（累计占比）</translation>
    </message>
    <message>
        <source>Defects</source>
        <translation>缺陷</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量项</translation>
    </message>
    <message>
        <source>Sizes against the limit</source>
        <translation>尺寸与限值对比</translation>
    </message>
    <message>
        <source>Where on the ring</source>
        <translation>在套圈上的位置</translation>
    </message>
    <message>
        <source>Causes of rejects</source>
        <translation>剔除原因</translation>
    </message>
    <message>
        <source>No defect in these parts</source>
        <translation>这些零件没有缺陷</translation>
    </message>
    <message>
        <source>All classes</source>
        <translation>全部类别</translation>
    </message>
    <message>
        <source>Length, mm</source>
        <translation>长度（mm）</translation>
    </message>
    <message>
        <source>Width, mm</source>
        <translation>宽度（mm）</translation>
    </message>
    <message>
        <source>Area, mm²</source>
        <translation>面积（mm²）</translation>
    </message>
    <message>
        <source>Length, pixels</source>
        <translation>长度（像素）</translation>
    </message>
    <message>
        <source>Red rejected its part; grey was tolerated.</source>
        <translation>红色导致剔除，灰色在允许范围内。</translation>
    </message>
    <message>
        <source>limit {size:g} (v{version})</source>
        <translation>限值 {size:g}（v{version}）</translation>
    </message>
    <message>
        <source>{total:,} defects; the strongest colour is {most:,}.</source>
        <translation>共 {total:,} 个缺陷；颜色最深处为 {most:,} 个。</translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>That did not work</source>
        <translation>操作未成功</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
</context>
<context>
    <name>Draft</name>
    <message>
        <source>Recipe {n}</source>
        <translation>配方 {n}</translation>
    </message>
    <message>
        <source>Station {n}</source>
        <translation>工位 {n}</translation>
    </message>
    <message>
        <source>The recipe changed meanwhile. Choose the model again.</source>
        <translation>配方在此期间已更改。请重新选择模型。</translation>
    </message>
</context>
<context>
    <name>Editor</name>
    <message>
        <source>Confirm</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Good</source>
        <translation>良品</translation>
    </message>
    <message>
        <source>Bad</source>
        <translation>不良品</translation>
    </message>
    <message>
        <source>Draw boxes</source>
        <translation>画框</translation>
    </message>
    <message>
        <source>Delete the box (Del)</source>
        <translation>删除标注框（Del）</translation>
    </message>
    <message>
        <source>Undo (Ctrl+Z)</source>
        <translation>撤销（Ctrl+Z）</translation>
    </message>
    <message>
        <source>No image is on show</source>
        <translation>当前没有显示图像</translation>
    </message>
    <message>
        <source>There is no PASS or FAIL to confirm</source>
        <translation>没有可确认的合格或不合格判定</translation>
    </message>
    <message>
        <source>Select a box first</source>
        <translation>请先选择一个标注框</translation>
    </message>
    <message>
        <source>Nothing to undo</source>
        <translation>没有可撤销的操作</translation>
    </message>
    <message>
        <source>Key: {key}</source>
        <translation>快捷键：{key}</translation>
    </message>
    <message>
        <source>The correction was not saved</source>
        <translation>修正未保存</translation>
    </message>
</context>
<context>
    <name>EvaluateDialog</name>
    <message>
        <source>Evaluate {model}</source>
        <translation>评估 {model}</translation>
    </message>
    <message>
        <source>Evaluate</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>No other model</source>
        <translation>不与其他模型对比</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Side by side with</source>
        <translation>对比模型</translation>
    </message>
    <message>
        <source>Labelled images. Where some are held out from training, only those are used.</source>
        <translation>已标注的图像。若其中有未参与训练的验证图像，则只用这些。</translation>
    </message>
    <message>
        <source>Choose a folder of labelled images</source>
        <translation>选择已标注图像的文件夹</translation>
    </message>
    <message>
        <source>Choose a folder first</source>
        <translation>请先选择文件夹</translation>
    </message>
</context>
<context>
    <name>EvidencePanel</name>
    <message>
        <source>SIMULATED</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>Unlabelled are good</source>
        <translation>未标注的视为良品</translation>
    </message>
    <message>
        <source>Station</source>
        <translation>工位</translation>
    </message>
</context>
<context>
    <name>Explain</name>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>Feature maps</source>
        <translation>特征图</translation>
    </message>
    <message>
        <source>Open an image…</source>
        <translation>打开图像…</translation>
    </message>
    <message>
        <source>Open an image, or touch one of the mistakes.</source>
        <translation>打开一张图像，或点击一个错例。</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Open an image</source>
        <translation>打开图像</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>Nothing was found</source>
        <translation>未检出缺陷</translation>
    </message>
</context>
<context>
    <name>Exports</name>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Excel workbook (.xlsx)…</source>
        <translation>Excel 工作簿（.xlsx）…</translation>
    </message>
    <message>
        <source>CSV file (.csv)…</source>
        <translation>CSV 文件（.csv）…</translation>
    </message>
    <message>
        <source>A report or an export is still being written.</source>
        <translation>报告或导出文件仍在写入。</translation>
    </message>
    <message>
        <source>No part matches the filter.</source>
        <translation>没有符合筛选条件的零件。</translation>
    </message>
    <message>
        <source>A report covers one kind of parts. Choose one in the filter.</source>
        <translation>一份报告只能包含一种零件类型。请在筛选条件中选择一种。</translation>
    </message>
    <message>
        <source>Exported {count:,} parts to {path}</source>
        <translation>已将 {count:,} 件导出到 {path}</translation>
    </message>
    <message>
        <source>Writing {name}…</source>
        <translation>正在写入 {name}…</translation>
    </message>
    <message>
        <source>The report is written</source>
        <translation>报告已生成</translation>
    </message>
    <message>
        <source>Open it to print</source>
        <translation>打开并打印</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>No font on this computer has some of its characters. For Chinese, install fonts-wqy-microhei and write it again.</source>
        <translation>本机字体缺少报告中的部分字符。如需中文，请安装 fonts-wqy-microhei 后重新生成。</translation>
    </message>
    <message>
        <source>This computer has no PDF viewer. Print {path} from another one.</source>
        <translation>本机没有 PDF 阅读器。请在另一台电脑上打印 {path}。</translation>
    </message>
    <message>
        <source>Save the report</source>
        <translation>保存报告</translation>
    </message>
    <message>
        <source>Export the parts</source>
        <translation>导出零件记录</translation>
    </message>
</context>
<context>
    <name>Feed</name>
    <message>
        <source>Choose where this station&apos;s frames come from.</source>
        <translation>请选择此工位的图像来源。</translation>
    </message>
    <message>
        <source>Waiting for a frame…</source>
        <translation>等待图像…</translation>
    </message>
    <message>
        <source>Stop the line to see this camera.</source>
        <translation>停止产线后才能查看此相机。</translation>
    </message>
    <message>
        <source>Waiting for the line&apos;s next frame…</source>
        <translation>等待产线的下一帧…</translation>
    </message>
</context>
<context>
    <name>Figures</name>
    <message>
        <source>Escapes</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>Escapes, 95 % bound</source>
        <translation>漏检率 95 % 上限</translation>
    </message>
    <message>
        <source>False rejects</source>
        <translation>误检</translation>
    </message>
    <message>
        <source>False rejects, 95 % bound</source>
        <translation>误检率 95 % 上限</translation>
    </message>
    <message>
        <source>Not inspected</source>
        <translation>未检测</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精确率</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数量</translation>
    </message>
    <message>
        <source>GFLOPs at 640 px</source>
        <translation>GFLOPs（640 px）</translation>
    </message>
    <message>
        <source>Frames a second</source>
        <translation>每秒帧数</translation>
    </message>
    <message>
        <source>{count} of {total}</source>
        <translation>{count} / {total}</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标注数</translation>
    </message>
    <message>
        <source>AP50 is average precision at IoU 0.5, and AP its mean from 0.5 to 0.95. Precision (P) and recall (R) are at the standard&apos;s scores. Engine: {engine}.</source>
        <translation>AP50 是 IoU 为 0.5 时的平均精度，AP 是其在 0.5 至 0.95 上的均值。精确率（P）和召回率（R）按判定标准的置信度计算。推理引擎：{engine}。</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>提升</translation>
    </message>
    <message>
        <source>On a few hundred images, a gain of a point or two may be chance.</source>
        <translation>只有几百张图像时，一两个点的提升可能出于偶然。</translation>
    </message>
    <message>
        <source>Yield</source>
        <translation>合格率</translation>
    </message>
    <message>
        <source>“Under” is an exact 95 % bound on the true rate.</source>
        <translation>“低于”指真实比率的精确 95 % 置信上限。</translation>
    </message>
    <message>
        <source>Bad parts that pass.</source>
        <translation>被判为合格的不良品。</translation>
    </message>
    <message>
        <source>Good parts that fail.</source>
        <translation>被判为不合格的良品。</translation>
    </message>
</context>
<context>
    <name>FiguresCard</name>
    <message>
        <source>Yield</source>
        <translation>合格率</translation>
    </message>
    <message>
        <source>Parts a minute</source>
        <translation>件/分钟</translation>
    </message>
    <message>
        <source>✓ Pass</source>
        <translation>✓ 合格</translation>
    </message>
    <message>
        <source>✗ Fail</source>
        <translation>✗ 不合格</translation>
    </message>
    <message>
        <source>⚠ Error</source>
        <translation>⚠ 异常</translation>
    </message>
    <message>
        <source>Yield of the last {count}, %</source>
        <translation>最近 {count} 件合格率（%）</translation>
    </message>
    <message>
        <source>Top defects</source>
        <translation>主要缺陷</translation>
    </message>
</context>
<context>
    <name>FileField</name>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Use none</source>
        <translation>不使用</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
</context>
<context>
    <name>FilterBar</name>
    <message>
        <source>Kind of parts</source>
        <translation>零件类型</translation>
    </message>
    <message>
        <source>Shift</source>
        <translation>班次</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>配方</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Rejected at station</source>
        <translation>剔除工位</translation>
    </message>
    <message>
        <source>Rejected for class</source>
        <translation>剔除类别</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Part ID</source>
        <translation>零件编号</translation>
    </message>
    <message>
        <source>Shift {name}</source>
        <translation>班次 {name}</translation>
    </message>
    <message>
        <source>All shifts</source>
        <translation>全部班次</translation>
    </message>
    <message>
        <source>All recipes</source>
        <translation>全部配方</translation>
    </message>
    <message>
        <source>All verdicts</source>
        <translation>全部判定</translation>
    </message>
    <message>
        <source>All stations</source>
        <translation>全部工位</translation>
    </message>
    <message>
        <source>All classes</source>
        <translation>全部类别</translation>
    </message>
</context>
<context>
    <name>Filters</name>
    <message>
        <source>All images</source>
        <translation>全部图像</translation>
    </message>
    <message>
        <source>Review queue</source>
        <translation>待复判队列</translation>
    </message>
    <message>
        <source>Unreviewed</source>
        <translation>未复判</translation>
    </message>
    <message>
        <source>Reviewed</source>
        <translation>已复判</translation>
    </message>
    <message>
        <source>Near the limit</source>
        <translation>接近限值</translation>
    </message>
    <message>
        <source>Disagree with labels</source>
        <translation>与标注不符</translation>
    </message>
    <message>
        <source>Escapes</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>False rejects</source>
        <translation>误检</translation>
    </message>
    <message>
        <source>Sort by name</source>
        <translation>按名称排序</translation>
    </message>
    <message>
        <source>Sort by verdict</source>
        <translation>按判定排序</translation>
    </message>
    <message>
        <source>Sort by class</source>
        <translation>按类别排序</translation>
    </message>
    <message>
        <source>Longest first</source>
        <translation>最长的在前</translation>
    </message>
    <message>
        <source>Top score first</source>
        <translation>置信度高的在前</translation>
    </message>
    <message>
        <source>Unreviewed first</source>
        <translation>未复判的在前</translation>
    </message>
    <message>
        <source>Near the limit first</source>
        <translation>接近限值的在前</translation>
    </message>
    <message>
        <source>Disagreements first</source>
        <translation>与标注不符的在前</translation>
    </message>
    <message>
        <source>Any verdict</source>
        <translation>判定不限</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Any class</source>
        <translation>类别不限</translation>
    </message>
    <message>
        <source>Least score</source>
        <translation>最低置信度</translation>
    </message>
    <message>
        <source>Any score</source>
        <translation>置信度不限</translation>
    </message>
    <message>
        <source>Score ≥ </source>
        <translation>置信度 ≥ </translation>
    </message>
    <message>
        <source>Least length</source>
        <translation>最小长度</translation>
    </message>
    <message>
        <source>Any length</source>
        <translation>长度不限</translation>
    </message>
</context>
<context>
    <name>Form</name>
    <message>
        <source>Write a number such as 1200 or 0.5, not “{text}”.</source>
        <translation>请输入数字，如 1200 或 0.5，而不是“{text}”。</translation>
    </message>
    <message>
        <source>Write two numbers such as 640 × 480, not “{text}”.</source>
        <translation>请输入两个数字，如 640 × 480，而不是“{text}”。</translation>
    </message>
    <message>
        <source>“{field}” is not changed. {cause}</source>
        <translation>“{field}”未更改。{cause}</translation>
    </message>
</context>
<context>
    <name>Gallery</name>
    <message>
        <source>Blue is labelled, red is found. Touch one.</source>
        <translation>蓝色为标注，红色为检出。点击可查看。</translation>
    </message>
    <message>
        <source>The worst {shown} of {total}.</source>
        <translation>{total} 个错例中最严重的 {shown} 个。</translation>
    </message>
    <message>
        <source>It made no mistake on these images.</source>
        <translation>模型在这些图像上没有出错。</translation>
    </message>
    <message>
        <source>Escape</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>False reject</source>
        <translation>误检</translation>
    </message>
    <message>
        <source>Not inspected</source>
        <translation>未检测</translation>
    </message>
    <message>
        <source>Wrong class</source>
        <translation>类别错误</translation>
    </message>
    <message>
        <source>Missed defect</source>
        <translation>缺陷未检出</translation>
    </message>
    <message>
        <source>Extra detection</source>
        <translation>多余检出</translation>
    </message>
</context>
<context>
    <name>Grid</name>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
</context>
<context>
    <name>HandingOn</name>
    <message>
        <source>Export the corrections</source>
        <translation>导出修正结果</translation>
    </message>
    <message>
        <source>Choose a place…</source>
        <translation>选择位置…</translation>
    </message>
    <message>
        <source>The reviewed images are copied, with their boxes, into a new folder.</source>
        <translation>已复判的图像将连同标注框复制到一个新文件夹。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Also the unreviewed images that have labels</source>
        <translation>同时导出有标注但未复判的图像</translation>
    </message>
    <message>
        <source>Where to put the new folder</source>
        <translation>新文件夹的位置</translation>
    </message>
    <message>
        <source>Exported to {folder}. Images: {count:,}.</source>
        <translation>已导出到 {folder}。图像：{count:,} 张。</translation>
    </message>
    <message>
        <source>Exported to {folder}. Images: {count:,}, of which bad with no box: {bare:,}.</source>
        <translation>已导出到 {folder}。图像：{count:,} 张，其中没有标注框的不良品 {bare:,} 张。</translation>
    </message>
    <message>
        <source>The export did not finish</source>
        <translation>导出未完成</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
</context>
<context>
    <name>Histogram</name>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
</context>
<context>
    <name>HistoryPage</name>
    <message>
        <source>Parts</source>
        <translation>零件</translation>
    </message>
    <message>
        <source>Alarms</source>
        <translation>报警</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>点检</translation>
    </message>
    <message>
        <source>Audit trail</source>
        <translation>操作记录</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>刷新</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
</context>
<context>
    <name>ImageView</name>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Show the whole image</source>
        <translation>显示整幅图像</translation>
    </message>
</context>
<context>
    <name>Keys</name>
    <message>
        <source>Another image</source>
        <translation>切换图像</translation>
    </message>
    <message>
        <source>Next unreviewed image</source>
        <translation>下一张未复判的图像</translation>
    </message>
    <message>
        <source>Confirm the verdict</source>
        <translation>确认判定</translation>
    </message>
    <message>
        <source>Call it good, or bad</source>
        <translation>判为良品或不良品</translation>
    </message>
    <message>
        <source>Make it unreviewed again</source>
        <translation>恢复为未复判</translation>
    </message>
    <message>
        <source>Undo, redo</source>
        <translation>撤销、重做</translation>
    </message>
    <message>
        <source>Zoom in, out, to fit, to 100 %</source>
        <translation>放大、缩小、适应窗口、100 %</translation>
    </message>
    <message>
        <source>Show boxes, labels, their text</source>
        <translation>显示检测框、标注及其文字</translation>
    </message>
    <message>
        <source>Heat map, ruler</source>
        <translation>热力图、标尺</translation>
    </message>
    <message>
        <source>Select the next box, and zoom to it</source>
        <translation>选择下一个框并放大</translation>
    </message>
    <message>
        <source>Draw boxes with the pointer</source>
        <translation>用指针画框</translation>
    </message>
    <message>
        <source>Add a box in the middle of the view</source>
        <translation>在视图中央添加一个框</translation>
    </message>
    <message>
        <source>Move the box or ruler, or else pan</source>
        <translation>移动框或标尺，否则平移图像</translation>
    </message>
    <message>
        <source>Resize the box or ruler</source>
        <translation>调整框或标尺的大小</translation>
    </message>
    <message>
        <source>Choose its class, or name a new one</source>
        <translation>选择类别或新建类别</translation>
    </message>
    <message>
        <source>Delete the box</source>
        <translation>删除标注框</translation>
    </message>
    <message>
        <source>Let go of the box or tool</source>
        <translation>取消选择框或工具</translation>
    </message>
    <message>
        <source>Open a folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
</context>
<context>
    <name>LimitsCard</name>
    <message>
        <source>Defect standard</source>
        <translation>缺陷判定标准</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Override…</source>
        <translation>例外限值…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Uncalibrated: sizes are unknown, so only score and count apply.</source>
        <translation>未标定：尺寸未知，仅按置信度和数量判定。</translation>
    </message>
    <message>
        <source>A defect counts if it reaches the score and exceeds each size that is not 0. A part fails if more than the allowed number count.</source>
        <translation>缺陷达到置信度限值，且超过每一项非 0 的尺寸限值时才计数。计数超过允许数量，零件即为不合格。</translation>
    </message>
    <message>
        <source>This recipe has only one station and no zones.</source>
        <translation>此配方只有一个工位，且没有分区。</translation>
    </message>
    <message>
        <source>Other limits for {name}</source>
        <translation>{name}的例外限值</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Station or zone</source>
        <translation>工位或分区</translation>
    </message>
</context>
<context>
    <name>LivePage</name>
    <message>
        <source>Choose a recipe</source>
        <translation>选择配方</translation>
    </message>
    <message>
        <source>Replay a folder of images…</source>
        <translation>回放图像文件夹…</translation>
    </message>
    <message>
        <source>Manual: touch a station&apos;s picture to inspect one frame.</source>
        <translation>手动：点击工位的画面可检测一帧。</translation>
    </message>
    <message>
        <source>The recipe could not be opened</source>
        <translation>无法打开配方</translation>
    </message>
    <message>
        <source>Opening the recipe…</source>
        <translation>正在打开配方…</translation>
    </message>
    <message>
        <source>Choose a recipe, or try a model on a folder of your own images.</source>
        <translation>请选择配方，或用您自己的图像文件夹试用模型。</translation>
    </message>
    <message>
        <source>No recipe is open</source>
        <translation>未打开配方</translation>
    </message>
</context>
<context>
    <name>LoginDialog</name>
    <message>
        <source>Engineers log in to change recipes and settings.</source>
        <translation>工程师登录后才能更改配方和设置。</translation>
    </message>
    <message>
        <source>The console locks again after {minutes:g} minutes without a touch.</source>
        <translation>{minutes:g} 分钟无操作后将自动锁定。</translation>
    </message>
    <message>
        <source>Engineer login</source>
        <translation>工程师登录</translation>
    </message>
    <message>
        <source>Log in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>姓名</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
</context>
<context>
    <name>Machine</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Number for the PLC</source>
        <translation>PLC 配方号</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>No PLC: a timer or camera triggers</source>
        <translation>无 PLC：定时器或相机触发</translation>
    </message>
    <message>
        <source>Simulated PLC</source>
        <translation>模拟 PLC</translation>
    </message>
    <message>
        <source>Modbus TCP</source>
        <translation>Modbus TCP</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>连接方式</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>从站号</translation>
    </message>
    <message>
        <source>First register read</source>
        <translation>读寄存器起始地址</translation>
    </message>
    <message>
        <source>First register written</source>
        <translation>写寄存器起始地址</translation>
    </message>
    <message>
        <source>Poll every, ms</source>
        <translation>轮询周期（ms）</translation>
    </message>
    <message>
        <source>Answer within, s</source>
        <translation>应答超时（s）</translation>
    </message>
    <message>
        <source>Heartbeat within, s</source>
        <translation>心跳超时（s）</translation>
    </message>
    <message>
        <source>High word first</source>
        <translation>高字在前</translation>
    </message>
    <message>
        <source>Low word first</source>
        <translation>低字在前</translation>
    </message>
    <message>
        <source>Part IDs</source>
        <translation>零件编号</translation>
    </message>
    <message>
        <source>Timer&apos;s cycle, s</source>
        <translation>定时器节拍（s）</translation>
    </message>
    <message>
        <source>Frame within, s</source>
        <translation>取图超时（s）</translation>
    </message>
    <message>
        <source>Inspected within, s</source>
        <translation>检测超时（s）</translation>
    </message>
    <message>
        <source>Part is gone after, s</source>
        <translation>零件丢失超时（s）</translation>
    </message>
    <message>
        <source>Triggers within, s</source>
        <translation>同组触发间隔（s）</translation>
    </message>
    <message>
        <source>Frames in the queue</source>
        <translation>队列帧数</translation>
    </message>
    <message>
        <source>Alarm: rejects in a row</source>
        <translation>报警：连续剔除件数</translation>
    </message>
    <message>
        <source>Alarm: yield, 0 to 1</source>
        <translation>报警：合格率（0 至 1）</translation>
    </message>
    <message>
        <source>Yield over, parts</source>
        <translation>合格率统计件数</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>配方</translation>
    </message>
    <message>
        <source>PLC</source>
        <translation>PLC</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>产线</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Locked. Log in again to change recipes or settings.</source>
        <translation>已锁定。如需更改配方或设置，请重新登录。</translation>
    </message>
    <message>
        <source>Change it now?</source>
        <translation>现在切换吗？</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>切换</translation>
    </message>
    <message>
        <source>The line is running. Parts on the machine will be rejected.</source>
        <translation>产线正在运行。设备上的零件将被剔除。</translation>
    </message>
    <message>
        <source>Close Ringsight?</source>
        <translation>关闭 Ringsight？</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>Messages</name>
    <message>
        <source>Check the camera, its cable and its settings. It reconnects by itself.</source>
        <translation>请检查相机、线缆和参数。相机会自动重连。</translation>
    </message>
    <message>
        <source>Check the cable and that the PLC runs. The link comes back by itself.</source>
        <translation>请检查线缆，并确认 PLC 正在运行。连接会自动恢复。</translation>
    </message>
    <message>
        <source>Make the machine safe, then release the emergency stop.</source>
        <translation>请先确认设备安全，再解除急停。</translation>
    </message>
    <message>
        <source>Have the engineer correct the recipe and release it again.</source>
        <translation>请工程师修正配方并重新发布。</translation>
    </message>
    <message>
        <source>The line recovers by itself. If this repeats, restart Ringsight.</source>
        <translation>产线会自动恢复。如反复出现，请重启 Ringsight。</translation>
    </message>
    <message>
        <source>Close other programs, or slow the machine down.</source>
        <translation>请关闭其他程序，或降低设备速度。</translation>
    </message>
    <message>
        <source>Free disk space, and close any program that has the log open.</source>
        <translation>请清理磁盘空间，并关闭正在占用检测记录的程序。</translation>
    </message>
    <message>
        <source>Free disk space, or have the engineer keep fewer images.</source>
        <translation>请清理磁盘空间，或请工程师减少保存的图像。</translation>
    </message>
    <message>
        <source>Look at the latest rejects, then check the light, the lens and the parts.</source>
        <translation>请查看最近剔除的零件，再检查光源、镜头和来料。</translation>
    </message>
    <message>
        <source>Look at the top defects, and call the quality engineer.</source>
        <translation>请查看主要缺陷，并通知质量工程师。</translation>
    </message>
    <message>
        <source>Hold the parts passed since the last good check, and call the engineer.</source>
        <translation>请隔离上次点检通过以来放行的零件，并通知工程师。</translation>
    </message>
    <message>
        <source>Restart Ringsight, and report this message to its makers.</source>
        <translation>请重启 Ringsight，并将此消息反馈给开发方。</translation>
    </message>
    <message>
        <source>Run the masters again.</source>
        <translation>请重新用样件点检。</translation>
    </message>
    <message>
        <source>Check that the PLC&apos;s program copies ResultValid to ResultAck.</source>
        <translation>请检查 PLC 程序是否将 ResultValid 复制到 ResultAck。</translation>
    </message>
    <message>
        <source>Close the other program that has it open</source>
        <translation>请关闭正在占用它的其他程序</translation>
    </message>
    <message>
        <source>Free some space on its disk</source>
        <translation>请清理其所在磁盘的空间</translation>
    </message>
    <message>
        <source>Restore it from a backup</source>
        <translation>请从备份恢复</translation>
    </message>
    <message>
        <source>{cause}. {cure}</source>
        <translation>{cause}。{cure}</translation>
    </message>
    <message>
        <source>{cause}; {count} found, {allowed} allowed</source>
        <translation>{cause}；检出 {count} 个，允许 {allowed} 个</translation>
    </message>
    <message>
        <source>{cause}, in zone {zone}</source>
        <translation>{cause}，位于分区 {zone}</translation>
    </message>
    <message>
        <source>{label}, score {score} (limit {limit}), uncalibrated</source>
        <translation>{label}，置信度 {score}（限值 {limit}），未标定</translation>
    </message>
    <message>
        <source>{label} {measures} (limit: {items}), score {score} (limit {limit})</source>
        <translation>{label} {measures}（限值：{items}），置信度 {score}（限值 {limit}）</translation>
    </message>
    <message>
        <source>length {limit} mm</source>
        <translation>长 {limit} mm</translation>
    </message>
    <message>
        <source>width {limit} mm</source>
        <translation>宽 {limit} mm</translation>
    </message>
    <message>
        <source>area {limit} mm²</source>
        <translation>面积 {limit} mm²</translation>
    </message>
    <message>
        <source>PASS</source>
        <translation>合格</translation>
    </message>
    <message>
        <source>FAIL</source>
        <translation>不合格</translation>
    </message>
    <message>
        <source>any size</source>
        <translation>任何尺寸均计</translation>
    </message>
    <message>
        <source>No defect beyond the standard</source>
        <translation>无超标缺陷</translation>
    </message>
    <message>
        <source>No frame was inspected</source>
        <translation>没有检测任何图像</translation>
    </message>
    <message>
        <source>Not inspected</source>
        <translation>未检测</translation>
    </message>
    <message>
        <source>Too dark, or no part: grey level</source>
        <translation>过暗或无零件：灰度</translation>
    </message>
    <message>
        <source>Too bright: grey level</source>
        <translation>过亮：灰度</translation>
    </message>
    <message>
        <source>Partly unlit: evenness</source>
        <translation>局部光照不足：均匀度</translation>
    </message>
    <message>
        <source>Out of focus: sharpness</source>
        <translation>失焦：清晰度</translation>
    </message>
    <message>
        <source>Nothing to inspect: the view&apos;s masks cover all of it</source>
        <translation>没有可检测的区域：视图已被屏蔽区完全覆盖</translation>
    </message>
    <message>
        <source>Wrong frame size: {width}×{height}, where {size} is expected</source>
        <translation>图像尺寸错误：实际为 {width}×{height}，应为 {size}</translation>
    </message>
    <message>
        <source>Wrong frame size: the view reaches beyond this {width}×{height} frame</source>
        <translation>图像尺寸错误：视图超出了 {width}×{height} 的图像范围</translation>
    </message>
    <message>
        <source>Wrong frame size or scale: the view is {width}×{height} px for the model</source>
        <translation>图像尺寸或标定错误：送入模型的视图为 {width}×{height} px</translation>
    </message>
    <message>
        <source>Wrong part size: its radius is {value} px, not {least} to {most}</source>
        <translation>零件尺寸错误：半径为 {value} px，应为 {least} 至 {most}</translation>
    </message>
    <message>
        <source>Wrong part size or scale: the ring is {value} px round for the model</source>
        <translation>零件尺寸或标定错误：送入模型的套圈周长为 {value} px</translation>
    </message>
    <message>
        <source>No part: nothing round stands out from the background</source>
        <translation>无零件：背景中未找到圆形物体</translation>
    </message>
    <message>
        <source>The part is cut off by the edge of the frame</source>
        <translation>零件超出图像边缘</translation>
    </message>
    <message>
        <source>The part is partly unlit, or is not round</source>
        <translation>零件局部光照不足，或不是圆形</translation>
    </message>
    <message>
        <source>No part, or too dark</source>
        <translation>无零件或过暗</translation>
    </message>
    <message>
        <source>Too bright, or no part</source>
        <translation>过亮或无零件</translation>
    </message>
    <message>
        <source>{cause}: the frame is one flat grey level of {value}</source>
        <translation>{cause}：整幅图像的灰度均为 {value}</translation>
    </message>
    <message>
        <source>The frame&apos;s pixels are {kind}, not 8-bit</source>
        <translation>图像的像素为 {kind}，不是 8 位</translation>
    </message>
    <message>
        <source>There is no frame to teach the checks from; capture a few first</source>
        <translation>没有可用于示教的图像，请先采集几帧</translation>
    </message>
    <message>
        <source>No frame came within {value} s of the trigger</source>
        <translation>触发后 {value} s 内未收到图像</translation>
    </message>
    <message>
        <source>The camera sent an incomplete frame</source>
        <translation>相机传来的图像不完整</translation>
    </message>
    <message>
        <source>The frame was not inspected within {value} s</source>
        <translation>图像未在 {value} s 内完成检测</translation>
    </message>
    <message>
        <source>A frame was not inspected by its deadline</source>
        <translation>有图像未在时限内完成检测</translation>
    </message>
    <message>
        <source>The PLC moved on before the frame was taken</source>
        <translation>尚未拍照，PLC 已执行下一步</translation>
    </message>
    <message>
        <source>The trigger came while the link to the PLC was down</source>
        <translation>触发时与 PLC 的连接已断开</translation>
    </message>
    <message>
        <source>The recipe that the PLC asks for is not loaded</source>
        <translation>PLC 请求的配方尚未加载</translation>
    </message>
    <message>
        <source>The line was not taking parts</source>
        <translation>产线当时未接收零件</translation>
    </message>
    <message>
        <source>The line was not ready</source>
        <translation>产线当时未就绪</translation>
    </message>
    <message>
        <source>Too many verdicts were waiting for the log</source>
        <translation>等待写入记录的判定过多</translation>
    </message>
    <message>
        <source>Too many frames were waiting for the detector</source>
        <translation>等待检测的图像过多</translation>
    </message>
    <message>
        <source>More frames came than one part has; shorten line.group_s</source>
        <translation>收到的图像多于一个零件应有的数量；请缩短 line.group_s</translation>
    </message>
    <message>
        <source>The camera was not triggered with the others</source>
        <translation>此相机未与其他相机一同触发</translation>
    </message>
    <message>
        <source>The verdict could not be logged in time</source>
        <translation>判定未能及时写入记录</translation>
    </message>
    <message>
        <source>The verdict did not reach the PLC</source>
        <translation>判定结果未送达 PLC</translation>
    </message>
    <message>
        <source>The recipe changed while the part was on the machine</source>
        <translation>零件还在设备上时切换了配方</translation>
    </message>
    <message>
        <source>The part did not reach this station: it was taken off, or the machine stood</source>
        <translation>零件未到达此工位：已被取走，或设备曾停机</translation>
    </message>
    <message>
        <source>The line was closed while the part was on the machine</source>
        <translation>零件还在设备上时关闭了产线</translation>
    </message>
    <message>
        <source>The line stopped on an internal error</source>
        <translation>产线因内部错误而停止</translation>
    </message>
    <message>
        <source>Two parts on the machine have the same ID</source>
        <translation>设备上有两个零件的编号相同</translation>
    </message>
    <message>
        <source>The PLC restarted while the part was on the machine</source>
        <translation>零件还在设备上时 PLC 重启了</translation>
    </message>
    <message>
        <source>The PLC asked for a shot that is not in the recipe</source>
        <translation>PLC 请求了配方中没有的拍照序号</translation>
    </message>
    <message>
        <source>The station was not triggered for this part</source>
        <translation>此工位未对该零件触发拍照</translation>
    </message>
    <message>
        <source>The part was not seen coming in: it was on the machine before the start</source>
        <translation>未检测到零件进料：启动前它已在设备上</translation>
    </message>
    <message>
        <source>Camera {serial}</source>
        <translation>相机 {serial}</translation>
    </message>
    <message>
        <source>{camera} is not connected (connected: {detail})</source>
        <translation>{camera} 未连接（已连接：{detail}）</translation>
    </message>
    <message>
        <source>{camera} was unplugged</source>
        <translation>{camera} 已被拔出</translation>
    </message>
    <message>
        <source>{camera} did not open</source>
        <translation>{camera} 无法打开</translation>
    </message>
    <message>
        <source>{camera} did not start</source>
        <translation>{camera} 无法开始采集</translation>
    </message>
    <message>
        <source>{camera} failed</source>
        <translation>{camera} 发生故障</translation>
    </message>
    <message>
        <source>{camera} keeps sending incomplete frames</source>
        <translation>{camera} 连续发来不完整的图像</translation>
    </message>
    <message>
        <source>There is no image or folder {path}</source>
        <translation>图像或文件夹 {path} 不存在</translation>
    </message>
    <message>
        <source>USB camera {value} is absent or in use</source>
        <translation>USB 相机 {value} 不存在或被占用</translation>
    </message>
    <message>
        <source>USB camera {value} stopped sending frames</source>
        <translation>USB 相机 {value} 已停止传送图像</translation>
    </message>
    <message>
        <source>The camera stopped answering</source>
        <translation>相机无响应</translation>
    </message>
    <message>
        <source>It has no camera</source>
        <translation>没有相机</translation>
    </message>
    <message>
        <source>The model {name} has changed since this recipe version last ran, so its scores may let bad parts pass</source>
        <translation>模型 {name} 在此配方版本上次运行后已更改，原有置信度限值可能放过不良品</translation>
    </message>
    <message>
        <source>The folder {path} is gone</source>
        <translation>文件夹 {path} 已不存在</translation>
    </message>
    <message>
        <source>The folder {path} holds no JPEG, PNG, BMP or TIFF image</source>
        <translation>文件夹 {path} 中没有 JPEG、PNG、BMP 或 TIFF 图像</translation>
    </message>
    <message>
        <source>There is no video file {path}</source>
        <translation>视频文件 {path} 不存在</translation>
    </message>
    <message>
        <source>The PLC at {host}:{value} does not answer</source>
        <translation>PLC（{host}:{value}）无响应</translation>
    </message>
    <message>
        <source>The PLC refuses {count} registers at {key} {value} of unit {unit}</source>
        <translation>PLC 拒绝访问从站 {unit} 自 {key} {value} 起的 {count} 个寄存器</translation>
    </message>
    <message>
        <source>The PLC&apos;s heartbeat has stopped</source>
        <translation>PLC 心跳已停止</translation>
    </message>
    <message>
        <source>The PLC did not acknowledge a verdict</source>
        <translation>PLC 未应答判定结果</translation>
    </message>
    <message>
        <source>The emergency stop is pressed</source>
        <translation>急停已按下</translation>
    </message>
    <message>
        <source>The PLC asks for recipe {value}. {cause}</source>
        <translation>PLC 请求配方 {value}。{cause}</translation>
    </message>
    <message>
        <source>No recipe has that number</source>
        <translation>没有该编号的配方</translation>
    </message>
    <message>
        <source>{name} has other [plc] settings than this recipe</source>
        <translation>{name} 的 [plc] 设置与当前配方不同</translation>
    </message>
    <message>
        <source>{cause} is not in force. {detail}</source>
        <translation>{cause} 未生效。{detail}</translation>
    </message>
    <message>
        <source>{name} version {value}</source>
        <translation>{name} 版本 {value}</translation>
    </message>
    <message>
        <source>The detector failed: {cause}</source>
        <translation>检测器故障：{cause}</translation>
    </message>
    <message>
        <source>The detector keeps failing: {cause}</source>
        <translation>检测器反复故障：{cause}</translation>
    </message>
    <message>
        <source>The detector stopped answering</source>
        <translation>检测器无响应</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>The line stopped: {cause}</source>
        <translation>产线已停止：{cause}</translation>
    </message>
    <message>
        <source>The log does not answer</source>
        <translation>检测记录无响应</translation>
    </message>
    <message>
        <source>Less than {value} GB of disk is free</source>
        <translation>磁盘可用空间不足 {value} GB</translation>
    </message>
    <message>
        <source>Images come faster than the disk of {path} takes them</source>
        <translation>{path} 所在磁盘的写入速度跟不上图像产生的速度</translation>
    </message>
    <message>
        <source>Images cannot be saved. {cause}</source>
        <translation>无法保存图像。{cause}</translation>
    </message>
    <message>
        <source>Images of rejects were removed early, for lack of space</source>
        <translation>空间不足，剔除件的图像已被提前删除</translation>
    </message>
    <message>
        <source>{count} parts in a row were rejected</source>
        <translation>连续 {count} 件被剔除</translation>
    </message>
    <message>
        <source>The yield of the last {count} parts is {value}</source>
        <translation>最近 {count} 件的合格率为 {value}</translation>
    </message>
    <message>
        <source>{cause}, under the limit of {limit}</source>
        <translation>{cause}，低于限值 {limit}</translation>
    </message>
    <message>
        <source>{cause}. Parts passed since the last good check: {count}</source>
        <translation>{cause}。上次点检通过以来放行的零件：{count} 件</translation>
    </message>
    <message>
        <source>Master {count} should be {expected}, and was {found}</source>
        <translation>第 {count} 个样件应为{expected}，实际为{found}</translation>
    </message>
    <message>
        <source>The masters were judged as expected: {items}</source>
        <translation>样件判定均符合预期：{items}</translation>
    </message>
    <message>
        <source>A master was not inspected, so the check proves nothing</source>
        <translation>有样件未完成检测，本次点检无效</translation>
    </message>
    <message>
        <source>The name or the password is wrong</source>
        <translation>姓名或密码错误</translation>
    </message>
    <message>
        <source>Too many wrong passwords; try again in {count} seconds</source>
        <translation>密码错误次数过多，请 {count} 秒后重试</translation>
    </message>
    <message>
        <source>Choose a password of at least {count} characters</source>
        <translation>密码至少需要 {count} 个字符</translation>
    </message>
    <message>
        <source>Give the engineer&apos;s own name</source>
        <translation>请填写工程师本人的姓名</translation>
    </message>
    <message>
        <source>There is already an account {name}; choose another name</source>
        <translation>账户 {name} 已存在，请换一个名称</translation>
    </message>
    <message>
        <source>Only an engineer may do this; log in first</source>
        <translation>只有工程师可以执行此操作，请先登录</translation>
    </message>
    <message>
        <source>Only an engineer may release a recipe; log in first</source>
        <translation>只有工程师可以发布配方，请先登录</translation>
    </message>
    <message>
        <source>This recipe uses real cameras; set up an engineer account first</source>
        <translation>此配方使用真实相机，请先设置工程师账户</translation>
    </message>
    <message>
        <source>The image file is empty</source>
        <translation>图像文件为空</translation>
    </message>
    <message>
        <source>The file is damaged, or is not a JPEG, PNG, BMP or TIFF image</source>
        <translation>文件已损坏，或不是 JPEG、PNG、BMP 或 TIFF 图像</translation>
    </message>
    <message>
        <source>The JPEG file is damaged ({detail})</source>
        <translation>JPEG 文件已损坏（{detail}）</translation>
    </message>
    <message>
        <source>There are no JPEG, PNG, BMP or TIFF images in {path}</source>
        <translation>{path} 中没有 JPEG、PNG、BMP 或 TIFF 图像</translation>
    </message>
    <message>
        <source>There is no folder or file {path}</source>
        <translation>找不到文件夹或文件 {path}</translation>
    </message>
    <message>
        <source>There is a model {name} already; choose another name</source>
        <translation>已有名为 {name} 的模型，请换一个名称</translation>
    </message>
    <message>
        <source>{name} cannot name a model; use up to 80 letters, digits, spaces and hyphens</source>
        <translation>{name} 不能用作模型名称；请使用不超过 80 个文字、数字、空格和连字符</translation>
    </message>
    <message>
        <source>There is no result to explain</source>
        <translation>没有可解释的结果</translation>
    </message>
    <message>
        <source>The model found nothing here, so there is no heat map</source>
        <translation>模型在此未检出任何缺陷，因此没有热力图</translation>
    </message>
    <message>
        <source>There is nothing to export. Call some images good, or draw a box round each defect</source>
        <translation>没有可导出的内容。请将一些图像判为良品，或框出每个缺陷</translation>
    </message>
    <message>
        <source>None of these parts has a picture from each station to inspect again. Use a folder</source>
        <translation>这些零件都没有保存全部工位的图像，无法重新检测。请改用文件夹</translation>
    </message>
    <message>
        <source>In that period the log has no part that {name} inspected with its present model and views. Choose a longer period, or a folder</source>
        <translation>该时间段内，记录中没有 {name} 用当前模型和视图检测的零件。请选择更长的时间段，或改用文件夹</translation>
    </message>
    <message>
        <source>account created</source>
        <translation>创建账户</translation>
    </message>
    <message>
        <source>account removed</source>
        <translation>移除账户</translation>
    </message>
    <message>
        <source>alarm acknowledged</source>
        <translation>确认报警</translation>
    </message>
    <message>
        <source>check failed</source>
        <translation>点检未通过</translation>
    </message>
    <message>
        <source>check passed</source>
        <translation>点检通过</translation>
    </message>
    <message>
        <source>login</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>login refused</source>
        <translation>登录被拒绝</translation>
    </message>
    <message>
        <source>lot set</source>
        <translation>设置批次</translation>
    </message>
    <message>
        <source>override</source>
        <translation>改判</translation>
    </message>
    <message>
        <source>pass withdrawn</source>
        <translation>合格判定已撤回</translation>
    </message>
    <message>
        <source>password changed</source>
        <translation>修改密码</translation>
    </message>
    <message>
        <source>recipe changed</source>
        <translation>切换配方</translation>
    </message>
    <message>
        <source>recipe opened</source>
        <translation>打开配方</translation>
    </message>
    <message>
        <source>recipe released</source>
        <translation>发布配方</translation>
    </message>
    <message>
        <source>setting changed</source>
        <translation>更改设置</translation>
    </message>
    <message>
        <source>operator</source>
        <translation>操作员</translation>
    </message>
    <message>
        <source>opened from a file</source>
        <translation>从文件打开</translation>
    </message>
    <message>
        <source>changed in the file</source>
        <translation>文件已更改</translation>
    </message>
    <message>
        <source>Part {count}, log entry {value}: {cause}</source>
        <translation>零件 {count}，记录号 {value}：{cause}</translation>
    </message>
    <message>
        <source>{check} {value} (limit {limit})</source>
        <translation>{check} {value}（限值 {limit}）</translation>
    </message>
    <message>
        <source>{source}: {cause}</source>
        <translation>{source}: {cause}</translation>
    </message>
</context>
<context>
    <name>ModelView</name>
    <message>
        <source>Use on the line…</source>
        <translation>用于产线…</translation>
    </message>
    <message>
        <source>In a new recipe</source>
        <translation>用于新配方</translation>
    </message>
    <message>
        <source>Evaluate…</source>
        <translation>评估…</translation>
    </message>
    <message>
        <source>Not evaluated yet</source>
        <translation>尚未评估</translation>
    </message>
    <message>
        <source>Measure it on labelled images that it has not seen, alone or beside another.</source>
        <translation>用模型未见过的已标注图像评估，可单独评估，也可与另一模型对比。</translation>
    </message>
    <message>
        <source>About</source>
        <translation>概况</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>PR curves</source>
        <translation>PR 曲线</translation>
    </message>
    <message>
        <source>Confusion</source>
        <translation>混淆矩阵</translation>
    </message>
    <message>
        <source>Mistakes</source>
        <translation>错例</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>可视化</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Evaluating on {folder}…</source>
        <translation>正在用 {folder} 评估…</translation>
    </message>
    <message>
        <source>Evaluated on {count} images of {folder}</source>
        <translation>已用 {folder} 中的 {count} 张图像评估</translation>
    </message>
    <message>
        <source>{count} with no label file</source>
        <translation>{count} 张没有标注文件</translation>
    </message>
    <message>
        <source>{model} has no class {names}, so those labels count as missed.</source>
        <translation>{model} 没有类别 {names}，这些标注计为未检出。</translation>
    </message>
    <message>
        <source>In “{recipe}”, in place of {model}</source>
        <translation>用于“{recipe}”，替换 {model}</translation>
    </message>
</context>
<context>
    <name>ModelsPage</name>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Train a model…</source>
        <translation>训练模型…</translation>
    </message>
    <message>
        <source>Import a .pt file…</source>
        <translation>导入 .pt 文件…</translation>
    </message>
    <message>
        <source>A model is being trained. It will stop, and can be resumed later.</source>
        <translation>有模型正在训练。训练将停止，以后可以继续。</translation>
    </message>
    <message>
        <source>{name} · training</source>
        <translation>{name} · 训练中</translation>
    </message>
    <message>
        <source>{name} · stopped</source>
        <translation>{name} · 已停止</translation>
    </message>
    <message>
        <source>{name} is trained</source>
        <translation>{name} 训练完成</translation>
    </message>
    <message>
        <source>This model cannot be opened</source>
        <translation>无法打开此模型</translation>
    </message>
    <message>
        <source>No models yet</source>
        <translation>暂无模型</translation>
    </message>
    <message>
        <source>Train one on labelled images, or import one.</source>
        <translation>请用已标注的图像训练模型，或导入模型。</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>What it has learnt so far is lost. The labelled images stay.</source>
        <translation>已有的训练成果将丢失。已标注的图像会保留。</translation>
    </message>
    <message>
        <source>Delete this run?</source>
        <translation>删除此次训练？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Import an Ultralytics model</source>
        <translation>导入 Ultralytics 模型</translation>
    </message>
    <message>
        <source>Its name here</source>
        <translation>导入后的名称</translation>
    </message>
    <message>
        <source>Importing {name}…</source>
        <translation>正在导入 {name}…</translation>
    </message>
</context>
<context>
    <name>NewTraining</name>
    <message>
        <source>Other folder…</source>
        <translation>其他文件夹…</translation>
    </message>
    <message>
        <source> min</source>
        <translation> 分钟</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>The paper&apos;s</source>
        <translation>按论文设置</translation>
    </message>
    <message>
        <source>Start training</source>
        <translation>开始训练</translation>
    </message>
    <message>
        <source>New model</source>
        <translation>新模型</translation>
    </message>
    <message>
        <source>Time budget</source>
        <translation>训练时长上限</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Choose a folder of labelled images</source>
        <translation>选择已标注图像的文件夹</translation>
    </message>
    <message>
        <source>Fine-tune {model}</source>
        <translation>微调 {model}</translation>
    </message>
    <message>
        <source>Its new name. The name of another class merges the two.</source>
        <translation>新名称。若与另一类别同名，两者将合并。</translation>
    </message>
    <message>
        <source>Rename a class</source>
        <translation>重命名类别</translation>
    </message>
    <message>
        <source>Reading the images and their labels…</source>
        <translation>正在读取图像和标注…</translation>
    </message>
    <message>
        <source>The folder has not been read</source>
        <translation>尚未读取文件夹</translation>
    </message>
    <message>
        <source>Some files are broken. Correct or remove those marked ⚠.</source>
        <translation>部分文件已损坏。请修正或移除标有 ⚠ 的文件。</translation>
    </message>
    <message>
        <source>No defect is labelled. Draw boxes on the Review page first.</source>
        <translation>没有标注任何缺陷。请先在“复判”页画框。</translation>
    </message>
</context>
<context>
    <name>Obstacles</name>
    <message>
        <source>The shapes of “{name}” may no longer fit. Check them under View.</source>
        <translation>“{name}”的区域可能不再合适。请在“视图”中检查。</translation>
    </message>
    <message>
        <source>The scale of “{name}” may no longer hold. See it under Scale.</source>
        <translation>“{name}”的标定可能不再适用。请在“标定”中查看。</translation>
    </message>
    <message>
        <source>The checks of “{name}” may no longer hold. See them under Checks.</source>
        <translation>“{name}”的图像检查可能不再适用。请在“图像检查”中查看。</translation>
    </message>
    <message>
        <source>“{name}” has a ring zone but no ring view. Remove the zone.</source>
        <translation>“{name}”有环形分区，但不是环形视图。请移除该分区。</translation>
    </message>
    <message>
        <source>“{name}” has no camera. Choose its source.</source>
        <translation>“{name}”没有相机。请选择图像来源。</translation>
    </message>
    <message>
        <source>“{name}” has the camera of an earlier station. Choose another.</source>
        <translation>“{name}”与前面的工位使用了同一台相机。请另选一台。</translation>
    </message>
    <message>
        <source>Without a PLC, “{name}” needs a hardware trigger like the others.</source>
        <translation>没有 PLC 时，“{name}”须与其他工位一样使用硬触发。</translation>
    </message>
</context>
<context>
    <name>Pages</name>
    <message>
        <source>Live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>复判</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>配置</translation>
    </message>
</context>
<context>
    <name>Panel</name>
    <message>
        <source>It still holds</source>
        <translation>仍然适用</translation>
    </message>
    <message>
        <source>It needs a frame from the camera.</source>
        <translation>需要一帧相机图像。</translation>
    </message>
    <message>
        <source>The station changed meanwhile. Do it again.</source>
        <translation>工位在此期间已更改。请重新操作。</translation>
    </message>
</context>
<context>
    <name>PartDialog</name>
    <message>
        <source>Released</source>
        <translation>已发布</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>This picture was not kept, or has been moved.</source>
        <translation>此图像未保存或已被移走。</translation>
    </message>
</context>
<context>
    <name>PartStrip</name>
    <message>
        <source>Flipped {n}</source>
        <translation>判定改变 {n}</translation>
    </message>
    <message>
        <source>Escapes {n}</source>
        <translation>漏检 {n}</translation>
    </message>
    <message>
        <source>False rejects {n}</source>
        <translation>误检 {n}</translation>
    </message>
    <message>
        <source>Touch one to open it.</source>
        <translation>点击可打开。</translation>
    </message>
    <message>
        <source>{passing} now pass, {rejected} now rejected</source>
        <translation>{passing} 件改判合格，{rejected} 件改判剔除</translation>
    </message>
    <message>
        <source>No verdict differs from the released one.</source>
        <translation>所有判定均与已发布版本相同。</translation>
    </message>
    <message>
        <source>first {n} shown</source>
        <translation>仅显示前 {n} 件</translation>
    </message>
</context>
<context>
    <name>PartView</name>
    <message>
        <source>Frame</source>
        <translation>帧</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重新检测</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>复判</translation>
    </message>
    <message>
        <source>Part {number}</source>
        <translation>零件 {number}</translation>
    </message>
    <message>
        <source>lot {lot}</source>
        <translation>批次 {lot}</translation>
    </message>
    <message>
        <source>verdict in {time:.0f} ms</source>
        <translation>判定用时 {time:.0f} ms</translation>
    </message>
    <message>
        <source>log entry {key}</source>
        <translation>记录号 {key}</translation>
    </message>
    <message>
        <source>The images of this part are not kept.</source>
        <translation>此零件的图像未保存。</translation>
    </message>
    <message>
        <source>{station}, frame {n}</source>
        <translation>{station}，第 {n} 帧</translation>
    </message>
    <message>
        <source>No frame was taken.</source>
        <translation>未拍到图像。</translation>
    </message>
    <message>
        <source>This image is not kept.</source>
        <translation>此图像未保存。</translation>
    </message>
    <message>
        <source>This image is not kept: only a share of passes are.</source>
        <translation>此图像未保存：合格品图像只按比例保存。</translation>
    </message>
    <message>
        <source>Model {name} {hash} · {engine}</source>
        <translation>模型 {name} {hash} · {engine}</translation>
    </message>
    <message>
        <source>Inspecting the stored images again…</source>
        <translation>正在重新检测已保存的图像…</translation>
    </message>
    <message>
        <source>The replay gives the same verdict: {verdict}.</source>
        <translation>重新检测的判定相同：{verdict}。</translation>
    </message>
    <message>
        <source>The replay gives another verdict: {verdict}. {reason}.</source>
        <translation>重新检测的判定不同：{verdict}。{reason}。</translation>
    </message>
    <message>
        <source>The model of that name has been replaced since.</source>
        <translation>该名称的模型此后已被替换。</translation>
    </message>
</context>
<context>
    <name>Parts</name>
    <message>
        <source>All kinds</source>
        <translation>全部类型</translation>
    </message>
    <message>
        <source>Production</source>
        <translation>生产</translation>
    </message>
    <message>
        <source>Challenge</source>
        <translation>点检</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>{kind}, simulated</source>
        <translation>{kind}（模拟）</translation>
    </message>
</context>
<context>
    <name>PartsTab</name>
    <message>
        <source>No part matches</source>
        <translation>没有符合条件的零件</translation>
    </message>
    <message>
        <source>Parts appear here as the line inspects them. Try a wider filter.</source>
        <translation>产线检测过的零件会显示在这里。请尝试放宽筛选条件。</translation>
    </message>
    <message>
        <source>Clear the filter</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>零件编号</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>{total:,} parts: {passed:,} pass, {failed:,} fail, {errors:,} error</source>
        <translation>共 {total:,} 件：合格 {passed:,}，不合格 {failed:,}，异常 {errors:,}</translation>
    </message>
    <message>
        <source>Review {count} chosen</source>
        <translation>复判所选 {count} 件</translation>
    </message>
    <message>
        <source>Review all</source>
        <translation>全部复判</translation>
    </message>
    <message>
        <source>None of these parts has a stored image.</source>
        <translation>这些零件都没有保存图像。</translation>
    </message>
    <message>
        <source>Nothing to review</source>
        <translation>没有可复判的内容</translation>
    </message>
    <message>
        <source>Review takes the newest {count:,} of these parts.</source>
        <translation>只复判其中最新的 {count:,} 件。</translation>
    </message>
</context>
<context>
    <name>PeriodChooser</name>
    <message>
        <source>Period</source>
        <translation>时间段</translation>
    </message>
    <message>
        <source>All time</source>
        <translation>全部时间</translation>
    </message>
    <message>
        <source>This shift</source>
        <translation>本班</translation>
    </message>
    <message>
        <source>Last shift</source>
        <translation>上一班</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>今天</translation>
    </message>
    <message>
        <source>Yesterday</source>
        <translation>昨天</translation>
    </message>
    <message>
        <source>7 days</source>
        <translation>7 天</translation>
    </message>
    <message>
        <source>30 days</source>
        <translation>30 天</translation>
    </message>
    <message>
        <source>From, until</source>
        <translation>自定义时间</translation>
    </message>
    <message>
        <source>From</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>until</source>
        <translation>至</translation>
    </message>
    <message>
        <source>any time</source>
        <translation>不限</translation>
    </message>
</context>
<context>
    <name>PeriodDialog</name>
    <message>
        <source>A period of the log</source>
        <translation>记录的时间段</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>From</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>To</source>
        <translation>结束</translation>
    </message>
</context>
<context>
    <name>Picture</name>
    <message>
        <source>Keep this frame on the screen, to draw or measure on it</source>
        <translation>定格此帧，以便在上面绘制或测量</translation>
    </message>
    <message>
        <source>Hold</source>
        <translation>定格</translation>
    </message>
    <message>
        <source>Stop the line</source>
        <translation>停止产线</translation>
    </message>
    <message>
        <source>There is no frame yet.</source>
        <translation>还没有图像。</translation>
    </message>
    <message>
        <source>Focus {now:.1f} · best so far {best:.1f}</source>
        <translation>对焦值 {now:.1f} · 目前最佳 {best:.1f}</translation>
    </message>
    <message>
        <source>{width} × {height} · mean {mean:.0f} · {share:.1%} saturated</source>
        <translation>{width} × {height} · 整幅均值 {mean:.0f} · 饱和 {share:.1%}</translation>
    </message>
    <message>
        <source>⚠ This frame would be ERROR. {cause}</source>
        <translation>⚠ 此帧将被判为异常。{cause}</translation>
    </message>
    <message>
        <source>✓ This frame meets the station&apos;s checks.</source>
        <translation>✓ 此帧通过本工位的图像检查。</translation>
    </message>
    <message>
        <source>✓ This frame meets the model&apos;s default checks.</source>
        <translation>✓ 此帧通过模型的默认图像检查。</translation>
    </message>
</context>
<context>
    <name>PrecisionPlot</name>
    <message>
        <source>Recall, %</source>
        <translation>召回率（%）</translation>
    </message>
    <message>
        <source>Precision, %</source>
        <translation>精确率（%）</translation>
    </message>
</context>
<context>
    <name>Progress</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>QAbstractFileIconProvider</name>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
</context>
<context>
    <name>QFileDialog</name>
    <message>
        <source>&amp;Look in:</source>
        <translation>查找范围(&amp;L)：</translation>
    </message>
    <message>
        <source>Files of &amp;type:</source>
        <translation>文件类型(&amp;T)：</translation>
    </message>
</context>
<context>
    <name>RecipeMenu</name>
    <message>
        <source>Bearing demonstration</source>
        <translation>轴承演示</translation>
    </message>
    <message>
        <source>Gear demonstration</source>
        <translation>齿轮演示</translation>
    </message>
    <message>
        <source>Open a recipe file…</source>
        <translation>打开配方文件…</translation>
    </message>
    <message>
        <source>Replay a folder of images…</source>
        <translation>回放图像文件夹…</translation>
    </message>
    <message>
        <source>Released recipes</source>
        <translation>已发布的配方</translation>
    </message>
    <message>
        <source>Open a recipe file</source>
        <translation>打开配方文件</translation>
    </message>
    <message>
        <source>Recipes (*.toml)</source>
        <translation>配方 (*.toml)</translation>
    </message>
    <message>
        <source>Replay a folder of images</source>
        <translation>回放图像文件夹</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Four stations show the images of “{folder}” as if cameras took them.</source>
        <translation>四个工位将显示“{folder}”中的图像，如同由相机拍摄。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>The line is running “{name}”. The next parts will get the new recipe.</source>
        <translation>产线正在运行“{name}”。后续零件将使用新配方。</translation>
    </message>
    <message>
        <source>Change the recipe?</source>
        <translation>切换配方？</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>切换</translation>
    </message>
</context>
<context>
    <name>RejectCard</name>
    <message>
        <source>Latest reject</source>
        <translation>最近剔除</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>尺寸</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>限值</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>置信度</translation>
    </message>
    <message>
        <source>Station</source>
        <translation>工位</translation>
    </message>
    <message>
        <source>None so far</source>
        <translation>暂无</translation>
    </message>
    <message>
        <source>No picture</source>
        <translation>无图像</translation>
    </message>
    <message>
        <source>Not inspected</source>
        <translation>未检测</translation>
    </message>
    <message>
        <source>{score:.2f}, limit {limit:g}</source>
        <translation>{score:.2f}，限值 {limit:g}</translation>
    </message>
    <message>
        <source>uncalibrated</source>
        <translation>未标定</translation>
    </message>
    <message>
        <source>{limit:g} mm long</source>
        <translation>长 {limit:g} mm</translation>
    </message>
    <message>
        <source>{limit:g} mm wide</source>
        <translation>宽 {limit:g} mm</translation>
    </message>
    <message>
        <source>{limit:g} mm²</source>
        <translation>{limit:g} mm²</translation>
    </message>
    <message>
        <source>{limit} allowed</source>
        <translation>允许 {limit} 个</translation>
    </message>
    <message>
        <source>any size</source>
        <translation>任何尺寸均计</translation>
    </message>
</context>
<context>
    <name>RejectStrip</name>
    <message>
        <source>Rejects appear here. Touch one to open it.</source>
        <translation>剔除的零件显示在这里。点击可打开。</translation>
    </message>
</context>
<context>
    <name>ReleaseDialog</name>
    <message>
        <source>Release a new version of “{name}”</source>
        <translation>发布“{name}”的新版本</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新版本</translation>
    </message>
    <message>
        <source>Of {total} parts tried, {passing} now pass and {rejected} are now rejected.</source>
        <translation>试判的 {total} 件中，{passing} 件改判合格，{rejected} 件改判剔除。</translation>
    </message>
    <message>
        <source>Its effect on the parts is still being worked out…</source>
        <translation>正在计算对零件判定的影响…</translation>
    </message>
    <message>
        <source>⚠ Not tried on any parts, so its escapes and false rejects are unknown.</source>
        <translation>⚠ 未用任何零件试判，漏检和误检情况未知。</translation>
    </message>
</context>
<context>
    <name>ReleaseSetupDialog</name>
    <message>
        <source>Release a new version of “{name}”</source>
        <translation>发布“{name}”的新版本</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新版本</translation>
    </message>
    <message>
        <source>Release the new recipe “{name}”</source>
        <translation>发布新配方“{name}”</translation>
    </message>
    <message>
        <source>⚠ Uncalibrated, so size limits do not apply: {names}</source>
        <translation>⚠ 未标定，尺寸限值不起作用：{names}</translation>
    </message>
    <message>
        <source>⚠ Checks are not taught, so a poor frame may be judged: {names}</source>
        <translation>⚠ 图像检查未示教，质量差的图像也可能被判定：{names}</translation>
    </message>
    <message>
        <source>⚠ The PLC cannot tell its number from that of: {names}</source>
        <translation>⚠ 配方号与以下配方相同，PLC 无法区分：{names}</translation>
    </message>
</context>
<context>
    <name>Review</name>
    <message>
        <source>Label: {name}</source>
        <translation>标注：{name}</translation>
    </message>
    <message>
        <source>Bad</source>
        <translation>不良品</translation>
    </message>
    <message>
        <source>Good</source>
        <translation>良品</translation>
    </message>
    <message>
        <source>Cannot be read</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>≠ label</source>
        <translation>≠ 标注</translation>
    </message>
</context>
<context>
    <name>ReviewPage</name>
    <message>
        <source>The last 24 hours</source>
        <translation>最近 24 小时</translation>
    </message>
    <message>
        <source>The last 7 days</source>
        <translation>最近 7 天</translation>
    </message>
    <message>
        <source>Queue from the log</source>
        <translation>从记录取队列</translation>
    </message>
    <message>
        <source>Export as YOLO, VOC or COCO…</source>
        <translation>导出为 YOLO、VOC 或 COCO…</translation>
    </message>
    <message>
        <source>Train on these</source>
        <translation>用这些图像训练</translation>
    </message>
    <message>
        <source>Tune the standard on these</source>
        <translation>用这些图像调整判定标准</translation>
    </message>
    <message>
        <source>Use these</source>
        <translation>使用这些图像</translation>
    </message>
    <message>
        <source>Judge by</source>
        <translation>判定依据</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Drop a folder of images here</source>
        <translation>将图像文件夹拖到这里</translation>
    </message>
    <message>
        <source>Its sub-folders and label files are read too, and nothing in it is changed. Choose above what to judge it by. To review logged parts, take the queue from the log, or pick them in History.</source>
        <translation>子文件夹和标注文件会一并读取，其中的内容不会被改动。请在上方选择判定依据。要复判已记录的零件，可从记录取队列，或在“历史”页中选择。</translation>
    </message>
    <message>
        <source>Open a folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Parts from the log</source>
        <translation>记录中的零件</translation>
    </message>
    <message>
        <source>Choose a folder of images</source>
        <translation>选择图像文件夹</translation>
    </message>
    <message>
        <source>Every reject, and a sample of the passes</source>
        <translation>全部剔除件，以及抽样的合格件</translation>
    </message>
    <message>
        <source>An export is running.</source>
        <translation>正在导出。</translation>
    </message>
    <message>
        <source>Drop one folder. Its sub-folders are read too.</source>
        <translation>请只拖入一个文件夹。子文件夹会一并读取。</translation>
    </message>
    <message>
        <source>Open a folder first</source>
        <translation>请先打开文件夹</translation>
    </message>
    <message>
        <source>Parts left out because no image of them was kept: {count:,}.</source>
        <translation>因未保存图像而略过的零件：{count:,} 件。</translation>
    </message>
    <message>
        <source>There are no JPEG, PNG, BMP or TIFF images in this folder.</source>
        <translation>此文件夹中没有 JPEG、PNG、BMP 或 TIFF 图像。</translation>
    </message>
    <message>
        <source>The log holds nothing to review for this period.</source>
        <translation>该时间段的记录中没有可复判的内容。</translation>
    </message>
    <message>
        <source>None of these images could be inspected so far. If another station or model should judge them, or none, choose it under “Judge by”.</source>
        <translation>到目前为止，这些图像都无法检测。若应改用其他工位或模型判定，或不作判定，请在“判定依据”中选择。</translation>
    </message>
    <message>
        <source>Some labels cannot be read, and do not count. The first: {problem}</source>
        <translation>部分标注无法读取，未计入。第一处：{problem}</translation>
    </message>
</context>
<context>
    <name>Ruler</name>
    <message>
        <source>{length:.0f} px (no scale)</source>
        <translation>{length:.0f} px（未标定）</translation>
    </message>
</context>
<context>
    <name>RunView</name>
    <message>
        <source>Stop training</source>
        <translation>停止训练</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Time left</source>
        <translation>剩余时间</translation>
    </message>
    <message>
        <source>Trained for</source>
        <translation>已训练时长</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Fine-tuning {model}</source>
        <translation>微调 {model}</translation>
    </message>
    <message>
        <source>Training ended unexpectedly. Resume it; the details are in {file}.</source>
        <translation>训练意外中止。可以继续训练；详情见 {file}。</translation>
    </message>
    <message>
        <source>Stopped. Resume goes on from the last whole epoch.</source>
        <translation>已停止。继续时从最后完成的一轮之后开始。</translation>
    </message>
    <message>
        <source>Training…</source>
        <translation>正在训练…</translation>
    </message>
    <message>
        <source>Reading the images…</source>
        <translation>正在读取图像…</translation>
    </message>
    <message>
        <source>Cutting out the views…</source>
        <translation>正在裁切视图…</translation>
    </message>
    <message>
        <source>Training the first epoch…</source>
        <translation>正在训练第一轮…</translation>
    </message>
    <message>
        <source>Measuring the model and choosing its standard…</source>
        <translation>正在评估模型并选择判定标准…</translation>
    </message>
    <message>
        <source>Trying the model at 8 bits…</source>
        <translation>正在以 8 位精度试运行模型…</translation>
    </message>
    <message>
        <source>{hours} h {minutes} min</source>
        <translation>{hours} 小时 {minutes} 分钟</translation>
    </message>
    <message>
        <source>{minutes} min</source>
        <translation>{minutes} 分钟</translation>
    </message>
</context>
<context>
    <name>Runner</name>
    <message>
        <source>Looking for images…</source>
        <translation>正在查找图像…</translation>
    </message>
    <message>
        <source>Go on ({left:,} left)</source>
        <translation>继续（剩余 {left:,}）</translation>
    </message>
    <message>
        <source>{done:,} of {total:,} done</source>
        <translation>已完成 {done:,} / {total:,}</translation>
    </message>
    <message>
        <source>{done:,} of {total:,} done; slowed while the line runs</source>
        <translation>已完成 {done:,} / {total:,}；产线运行期间已降速</translation>
    </message>
</context>
<context>
    <name>ScalePanel</name>
    <message>
        <source>Ring diameter</source>
        <translation>套圈直径</translation>
    </message>
    <message>
        <source>Two points</source>
        <translation>两点</translation>
    </message>
    <message>
        <source>Checkerboard</source>
        <translation>棋盘格</translation>
    </message>
    <message>
        <source>Outer diameter, mm</source>
        <translation>外径（mm）</translation>
    </message>
    <message>
        <source>Distance, mm</source>
        <translation>距离（mm）</translation>
    </message>
    <message>
        <source>Inner corners, such as 9 × 6</source>
        <translation>内角点数，如 9 × 6</translation>
    </message>
    <message>
        <source>Side of a square, mm</source>
        <translation>方格边长（mm）</translation>
    </message>
    <message>
        <source>Calibrate</source>
        <translation>标定</translation>
    </message>
    <message>
        <source>Forget it</source>
        <translation>清除标定</translation>
    </message>
    <message>
        <source>This scale was taught for another camera or frame size.</source>
        <translation>此标定是针对另一台相机或另一种图像尺寸做的。</translation>
    </message>
    <message>
        <source>Put a part of known outer diameter under the camera.</source>
        <translation>将外径已知的零件放在相机下。</translation>
    </message>
    <message>
        <source>Drag between two points of known distance. Zoom in to place them.</source>
        <translation>在距离已知的两点之间拖动。可放大以精确定位。</translation>
    </message>
    <message>
        <source>Lay a checkerboard at the height of the inspected surface.</source>
        <translation>将棋盘格放在与检测面等高的位置。</translation>
    </message>
    <message>
        <source>Uncalibrated</source>
        <translation>未标定</translation>
    </message>
    <message>
        <source>Every detection over its score rejects, however small.</source>
        <translation>凡超过置信度限值的检出，无论多小都会剔除。</translation>
    </message>
    <message>
        <source>A pixel is {x:.5g} × {y:.5g} mm</source>
        <translation>每像素 {x:.5g} × {y:.5g} mm</translation>
    </message>
    <message>
        <source>The frame covers {width:.1f} × {height:.1f} mm.</source>
        <translation>视野为 {width:.1f} × {height:.1f} mm。</translation>
    </message>
    <message>
        <source>Fill in the known size first.</source>
        <translation>请先填写已知尺寸。</translation>
    </message>
</context>
<context>
    <name>SelfTest</name>
    <message>
        <source>Self-test</source>
        <translation>自检</translation>
    </message>
    <message>
        <source>Run it</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Injects faults into a simulated line, and sees that no part passes uninspected. It does not test your machine or model.</source>
        <translation>向模拟产线注入故障，确认没有零件未经检测就被放行。不测试您的设备或模型。</translation>
    </message>
    <message>
        <source>Stop the line first.</source>
        <translation>请先停止产线。</translation>
    </message>
    <message>
        <source>It was cancelled, as the line started.</source>
        <translation>产线已启动，自检已取消。</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>正在自检…</translation>
    </message>
    <message>
        <source>The self-test passed.</source>
        <translation>自检通过。</translation>
    </message>
    <message>
        <source>The self-test failed. Do not run production on this computer.</source>
        <translation>自检未通过。请勿在本机上进行生产。</translation>
    </message>
    <message>
        <source>{parts} parts, {error} of them ERROR, and {faults_injected} faults. Passed uninspected: {uninspected_passed}. Wrong verdicts: {wrong_verdicts}. Not logged: {unlogged}.</source>
        <translation>共 {parts} 件，其中异常 {error} 件，注入故障 {faults_injected} 次。未检放行：{uninspected_passed}。错判：{wrong_verdicts}。未记录：{unlogged}。</translation>
    </message>
</context>
<context>
    <name>SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Shifts</source>
        <translation>班次</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Engineers</source>
        <translation>工程师</translation>
    </message>
    <message>
        <source>The settings are saved.</source>
        <translation>设置已保存。</translation>
    </message>
    <message>
        <source>Stored images beyond the new limits will be deleted for good.</source>
        <translation>超出新限额的已存图像将被永久删除。</translation>
    </message>
    <message>
        <source>Keep fewer images?</source>
        <translation>减少保存的图像？</translation>
    </message>
    <message>
        <source>Starts at</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Name, to add a shift</source>
        <translation>输入名称以添加班次</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>starts at</source>
        <translation>开始于</translation>
    </message>
    <message>
        <source>Each shift lasts until the next one starts. Clear a name to remove its shift.</source>
        <translation>每个班次持续到下一班次开始。清空名称即可删除该班次。</translation>
    </message>
    <message>
        <source>Passed parts to keep, %</source>
        <translation>合格品图像保存比例（%）</translation>
    </message>
    <message>
        <source>Days to keep passes</source>
        <translation>合格品图像保存天数</translation>
    </message>
    <message>
        <source>Days to keep FAIL and ERROR</source>
        <translation>不合格和异常图像保存天数</translation>
    </message>
    <message>
        <source>Most space for images, GB</source>
        <translation>图像最大占用空间（GB）</translation>
    </message>
    <message>
        <source>Disk to leave free, GB</source>
        <translation>磁盘保留空间（GB）</translation>
    </message>
    <message>
        <source>Every FAIL and ERROR frame is stored. When space runs out, the oldest passes go first. Reviewed images and the log itself are never removed.</source>
        <translation>不合格和异常的图像全部保存。空间不足时，先删除最早的合格品图像。已复判的图像和检测记录本身永不删除。</translation>
    </message>
    <message>
        <source>Idle minutes until the login locks</source>
        <translation>无操作自动锁定（分钟）</translation>
    </message>
    <message>
        <source>Engineer</source>
        <translation>工程师</translation>
    </message>
    <message>
        <source>New password…</source>
        <translation>新密码…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Other engineers</source>
        <translation>其他工程师</translation>
    </message>
    <message>
        <source>Add an engineer, or change your own password, from your name in the top bar.</source>
        <translation>点击顶栏中您的姓名，可添加工程师或修改自己的密码。</translation>
    </message>
    <message>
        <source>There is no other engineer.</source>
        <translation>没有其他工程师。</translation>
    </message>
    <message>
        <source>Remove the account {name}?</source>
        <translation>移除账户 {name}？</translation>
    </message>
    <message>
        <source>Its entries stay in the audit trail.</source>
        <translation>该账户的操作记录会保留。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>SettingsMenu</name>
    <message>
        <source>Dark theme</source>
        <translation>深色主题</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>浅色主题</translation>
    </message>
    <message>
        <source>Shifts, images and engineers…</source>
        <translation>班次、图像和工程师…</translation>
    </message>
    <message>
        <source>About Ringsight</source>
        <translation>关于 Ringsight</translation>
    </message>
    <message>
        <source>Leave the kiosk</source>
        <translation>退出全屏锁定模式</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Free software under the GNU Affero General Public License, version 3, without any warranty. Translations are model-made.

Diagnostic log: {path}</source>
        <translation>本软件是自由软件，依据 GNU Affero 通用公共许可证第 3 版发布，不提供任何担保。译文由 AI 模型生成。

诊断日志：{path}</translation>
    </message>
</context>
<context>
    <name>SetupChooser</name>
    <message>
        <source>Judge by</source>
        <translation>判定依据</translation>
    </message>
    <message>
        <source>{station} · the folder&apos;s recipe</source>
        <translation>{station} · 文件夹自带的配方</translation>
    </message>
    <message>
        <source>{station} · {recipe} v{version}</source>
        <translation>{station} · {recipe} v{version}</translation>
    </message>
    <message>
        <source>Model {name}</source>
        <translation>模型 {name}</translation>
    </message>
    <message>
        <source>No model: only label</source>
        <translation>不用模型：仅标注</translation>
    </message>
</context>
<context>
    <name>SetupPage</name>
    <message>
        <source>Stations</source>
        <translation>工位</translation>
    </message>
    <message>
        <source>Recipe and PLC</source>
        <translation>配方和 PLC</translation>
    </message>
    <message>
        <source>Start from…</source>
        <translation>新建…</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Save a file…</source>
        <translation>另存为文件…</translation>
    </message>
    <message>
        <source>Release…</source>
        <translation>发布…</translation>
    </message>
    <message>
        <source>Log in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>It changes the cameras and the recipe that the line runs.</source>
        <translation>此页会更改相机和产线运行的配方。</translation>
    </message>
    <message>
        <source>Set-up is for engineers</source>
        <translation>配置仅限工程师操作</translation>
    </message>
    <message>
        <source>Set-up has changes that are neither released nor saved.</source>
        <translation>“配置”页有尚未发布或保存的更改。</translation>
    </message>
    <message>
        <source>{name} · in force</source>
        <translation>{name} · 使用中</translation>
    </message>
    <message>
        <source>{name} · not released</source>
        <translation>{name} · 未发布</translation>
    </message>
    <message>
        <source>Nothing to undo.</source>
        <translation>没有可撤销的操作。</translation>
    </message>
    <message>
        <source>An empty recipe</source>
        <translation>空白配方</translation>
    </message>
    <message>
        <source>A recipe file…</source>
        <translation>配方文件…</translation>
    </message>
    <message>
        <source>A recipe file</source>
        <translation>配方文件</translation>
    </message>
    <message>
        <source>Recipes (*.toml)</source>
        <translation>配方 (*.toml)</translation>
    </message>
    <message>
        <source>Drop the changes?</source>
        <translation>放弃更改？</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Save the recipe</source>
        <translation>保存配方</translation>
    </message>
    <message>
        <source>Saved as {path}</source>
        <translation>已保存为 {path}</translation>
    </message>
    <message>
        <source>“{name}” v{n} is released. Run it from the Live page.</source>
        <translation>“{name}”v{n} 已发布。请在“实时”页运行。</translation>
    </message>
</context>
<context>
    <name>Signals</name>
    <message>
        <source>PLC signals</source>
        <translation>PLC 信号</translation>
    </message>
    <message>
        <source>No PLC</source>
        <translation>无 PLC</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>正在连接</translation>
    </message>
    <message>
        <source>✓ Connected</source>
        <translation>✓ 已连接</translation>
    </message>
    <message>
        <source>⚠ Lost</source>
        <translation>⚠ 已断开</translation>
    </message>
    <message>
        <source>As “{name}” v{n} sees them.</source>
        <translation>“{name}”v{n} 读到的信号。</translation>
    </message>
    <message>
        <source>Release a recipe with a PLC to watch its signals here.</source>
        <translation>发布带 PLC 的配方后，可在这里监视其信号。</translation>
    </message>
</context>
<context>
    <name>SignedDialog</name>
    <message>
        <source>Release</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>Give the reason.</source>
        <translation>请填写原因。</translation>
    </message>
    <message>
        <source>Give your name.</source>
        <translation>请填写姓名。</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>您的姓名</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>It takes effect between two parts.</source>
        <translation>将在两个零件之间生效。</translation>
    </message>
</context>
<context>
    <name>SizeChart</name>
    <message>
        <source>Size</source>
        <translation>尺寸</translation>
    </message>
    <message>
        <source>▲ Bad part</source>
        <translation>▲ 不良品</translation>
    </message>
    <message>
        <source>● Good</source>
        <translation>● 良品</translation>
    </message>
    <message>
        <source>■ Unknown</source>
        <translation>■ 未知</translation>
    </message>
    <message>
        <source>Length, px</source>
        <translation>长度（px）</translation>
    </message>
    <message>
        <source>Part, oldest first</source>
        <translation>零件（由旧到新）</translation>
    </message>
    <message>
        <source>{name}: scores</source>
        <translation>{name}：各检出的置信度</translation>
    </message>
</context>
<context>
    <name>StationTile</name>
    <message>
        <source>uncalibrated</source>
        <translation>未标定</translation>
    </message>
    <message>
        <source>Without a scale, every detection over its score threshold rejects.</source>
        <translation>未标定时，凡超过置信度限值的检出都会剔除。</translation>
    </message>
    <message>
        <source>Enlarge, or show all</source>
        <translation>放大，或显示全部</translation>
    </message>
    <message>
        <source>last frame {time}</source>
        <translation>上一帧 {time}</translation>
    </message>
    <message>
        <source>⚠ Camera lost. Reconnecting…</source>
        <translation>⚠ 相机断开，正在重连…</translation>
    </message>
    <message>
        <source>Loading the model…</source>
        <translation>正在加载模型…</translation>
    </message>
    <message>
        <source>Connecting to the camera…</source>
        <translation>正在连接相机…</translation>
    </message>
    <message>
        <source>Touch to inspect one frame</source>
        <translation>点击检测一帧</translation>
    </message>
    <message>
        <source>The line is not ready</source>
        <translation>产线未就绪</translation>
    </message>
    <message>
        <source>Waiting for a part</source>
        <translation>等待来料</translation>
    </message>
    <message>
        <source>Press Start</source>
        <translation>请按“启动”</translation>
    </message>
    <message>
        <source>No new frame since {time}</source>
        <translation>自 {time} 起没有新图像</translation>
    </message>
</context>
<context>
    <name>Stations</name>
    <message>
        <source>Station</source>
        <translation>工位</translation>
    </message>
    <message>
        <source>Add a station</source>
        <translation>添加工位</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>前移</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>标定</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>图像检查</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>采图</translation>
    </message>
    <message>
        <source>A recipe has {n} stations at most.</source>
        <translation>一个配方最多有 {n} 个工位。</translation>
    </message>
    <message>
        <source>Parts reach this station first.</source>
        <translation>零件最先到达此工位。</translation>
    </message>
    <message>
        <source>A recipe needs one station.</source>
        <translation>配方至少需要一个工位。</translation>
    </message>
</context>
<context>
    <name>StatisticsPage</name>
    <message>
        <source>Yield</source>
        <translation>合格率</translation>
    </message>
    <message>
        <source>Defects</source>
        <translation>缺陷</translation>
    </message>
    <message>
        <source>Cycle time</source>
        <translation>检测耗时</translation>
    </message>
    <message>
        <source>Parts</source>
        <translation>件数</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>合格</translation>
    </message>
    <message>
        <source>Fail</source>
        <translation>不合格</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>异常</translation>
    </message>
    <message>
        <source>Parts an hour</source>
        <translation>件/小时</translation>
    </message>
    <message>
        <source>No part matches</source>
        <translation>没有符合条件的零件</translation>
    </message>
    <message>
        <source>Figures appear here as the line inspects parts. Try a wider filter.</source>
        <translation>产线检测零件后，这里会显示统计数据。请尝试放宽筛选条件。</translation>
    </message>
    <message>
        <source>Clear the filter</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>Group by</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>Grouped to fit</source>
        <translation>自动分组</translation>
    </message>
    <message>
        <source>By five minutes</source>
        <translation>按 5 分钟</translation>
    </message>
    <message>
        <source>By hour</source>
        <translation>按小时</translation>
    </message>
    <message>
        <source>By shift</source>
        <translation>按班次</translation>
    </message>
    <message>
        <source>By day</source>
        <translation>按天</translation>
    </message>
    <message>
        <source>This period is too long for groups so small, so they are larger.</source>
        <translation>时间段过长，已改用较大的分组。</translation>
    </message>
    <message>
        <source>{kind}: not production figures</source>
        <translation>{kind}：非生产数据</translation>
    </message>
    <message>
        <source>Yield, counting only these rejects</source>
        <translation>合格率（仅计这些剔除）</translation>
    </message>
</context>
<context>
    <name>SuggestDialog</name>
    <message>
        <source>Suggest a standard</source>
        <translation>推荐判定标准</translation>
    </message>
    <message>
        <source>Use as the draft</source>
        <translation>用作草稿</translation>
    </message>
    <message>
        <source>Millimetre limits may widen</source>
        <translation>允许放宽尺寸限值</translation>
    </message>
    <message>
        <source>Fewest false rejects, with escapes at most</source>
        <translation>误检最少，且漏检率不超过</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Suggested</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>The bad parts all show one defect, so nothing could be cross-validated.</source>
        <translation>不良品都是同一个缺陷，无法交叉验证。</translation>
    </message>
    <message>
        <source>Cross-validated, which is nearer to what new parts will do:
Escapes, {escapes}. False rejects, {false_rejects}.</source>
        <translation>交叉验证结果（更接近新零件上的表现）：
漏检：{escapes}。误检：{false_rejects}。</translation>
    </message>
    <message>
        <source>It is the draft already.</source>
        <translation>与当前草稿相同。</translation>
    </message>
    <message>
        <source>Nothing better than the draft was found.</source>
        <translation>未找到优于草稿的标准。</translation>
    </message>
    <message>
        <source>No standard meets this limit: the model misses too many bad parts. This one lets the fewest escape, whatever it rejects.</source>
        <translation>没有标准能满足此限值：模型漏掉的不良品太多。此标准不计误检，只求漏检最少。</translation>
    </message>
    <message>
        <source>No sample can prove that nothing escapes.</source>
        <translation>任何样本都无法证明漏检为零。</translation>
    </message>
    <message>
        <source>The sample is too small to prove this limit: that takes {needed} bad parts with none missed, and it has {total}.</source>
        <translation>样本太少，不足以证明此限值：需要 {needed} 件不良品且无一漏检，现有 {total} 件。</translation>
    </message>
    <message>
        <source>No part is known to be good, so no score was raised.</source>
        <translation>没有已知的良品，因此未提高任何置信度限值。</translation>
    </message>
</context>
<context>
    <name>SurveyCard</name>
    <message>
        <source>Bad</source>
        <translation>不良品</translation>
    </message>
    <message>
        <source>Good</source>
        <translation>良品</translation>
    </message>
    <message>
        <source>To train on</source>
        <translation>训练集</translation>
    </message>
    <message>
        <source>Held out</source>
        <translation>验证集</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Means good</source>
        <translation>表示良品</translation>
    </message>
    <message>
        <source>Undo changes</source>
        <translation>撤销更改</translation>
    </message>
    <message>
        <source>A box&apos;s longer side, px</source>
        <translation>框的长边（px）</translation>
    </message>
    <message>
        <source>Shorter side, px</source>
        <translation>短边（px）</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>训练集</translation>
    </message>
    <message>
        <source>Least, px</source>
        <translation>最小（px）</translation>
    </message>
    <message>
        <source>Median, px</source>
        <translation>中位数（px）</translation>
    </message>
    <message>
        <source>Held-out images much like a training image, which may flatter: {count}.</source>
        <translation>与训练图像高度相似的验证图像（可能使指标偏高）：{count} 张。</translation>
    </message>
    <message>
        <source>Images with no label file: {count}.</source>
        <translation>没有标注文件的图像：{count} 张。</translation>
    </message>
    <message>
        <source>Bad images without a box, not learnt from: {count}.</source>
        <translation>没有标注框、不参与训练的不良品图像：{count} 张。</translation>
    </message>
    <message>
        <source>The held-out images were chosen with near-duplicates together.</source>
        <translation>划分验证集时，近似重复的图像已分在同一侧。</translation>
    </message>
    <message>
        <source>⚠ Too few images to hold any out: the figures will flatter.</source>
        <translation>⚠ 图像太少，无法留出验证集：指标会偏高。</translation>
    </message>
    <message>
        <source>Duplicates across the splits: {count}.</source>
        <translation>跨数据集重复的图像：{count} 张。</translation>
    </message>
    <message>
        <source>⚠ {held} repeats {trained}</source>
        <translation>⚠ {held} 与 {trained} 重复</translation>
    </message>
    <message>
        <source>Touch a class first</source>
        <translation>请先点击一个类别</translation>
    </message>
</context>
<context>
    <name>Tasks</name>
    <message>
        <source>Something unexpected went wrong ({cause}). The diagnostic log has the details.</source>
        <translation>发生意外错误（{cause}）。详情见诊断日志。</translation>
    </message>
</context>
<context>
    <name>Thumbnail</name>
    <message>
        <source>Master: {what}</source>
        <translation>样件：{what}</translation>
    </message>
    <message>
        <source>No picture</source>
        <translation>无图像</translation>
    </message>
</context>
<context>
    <name>TopBar</name>
    <message>
        <source>Choose a recipe</source>
        <translation>选择配方</translation>
    </message>
    <message>
        <source>SIMULATED</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>Drawn or replayed images. They never count as production.</source>
        <translation>图像为绘制或回放所得，不计入产量。</translation>
    </message>
    <message>
        <source>The signal tower</source>
        <translation>三色灯</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>操作员</translation>
    </message>
    <message>
        <source>Theme, language and settings</source>
        <translation>主题、语言和设置</translation>
    </message>
    <message>
        <source>{name} · v{n}</source>
        <translation>{name} · v{n}</translation>
    </message>
    <message>
        <source>LOADING</source>
        <translation>加载中</translation>
    </message>
    <message>
        <source>RUNNING</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>STOPPING</source>
        <translation>正在停止</translation>
    </message>
    <message>
        <source>NOT READY</source>
        <translation>未就绪</translation>
    </message>
    <message>
        <source>STOPPED</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>EMERGENCY STOP</source>
        <translation>急停</translation>
    </message>
    <message>
        <source>CHANGING RECIPE</source>
        <translation>正在切换配方</translation>
    </message>
    <message>
        <source>MANUAL</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>AUTO</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>No PLC</source>
        <translation>无 PLC</translation>
    </message>
    <message>
        <source>PLC connecting</source>
        <translation>PLC 连接中</translation>
    </message>
    <message>
        <source>PLC ok</source>
        <translation>PLC 正常</translation>
    </message>
    <message>
        <source>⚠ PLC lost</source>
        <translation>⚠ PLC 断开</translation>
    </message>
    <message>
        <source>The detector runs on {engine}</source>
        <translation>检测器运行于 {engine}</translation>
    </message>
</context>
<context>
    <name>TradeOffChart</name>
    <message>
        <source>% of parts</source>
        <translation>零件占比（%）</translation>
    </message>
    <message>
        <source>── Escapes</source>
        <translation>── 漏检</translation>
    </message>
    <message>
        <source>╌╌ False rejects</source>
        <translation>╌╌ 误检</translation>
    </message>
    <message>
        <source>── Rejected</source>
        <translation>── 剔除</translation>
    </message>
    <message>
        <source>{name}: score limit</source>
        <translation>{name}：置信度限值</translation>
    </message>
</context>
<context>
    <name>TunePage</name>
    <message>
        <source>Limits</source>
        <translation>限值</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Log…</source>
        <translation>记录…</translation>
    </message>
    <message>
        <source>Model…</source>
        <translation>模型…</translation>
    </message>
    <message>
        <source>Suggest…</source>
        <translation>推荐…</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Release…</source>
        <translation>发布…</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Use the log…</source>
        <translation>使用检测记录…</translation>
    </message>
    <message>
        <source>Open a recipe from the top bar. Its defect standard is tuned here.</source>
        <translation>请从顶栏打开配方，然后在这里调整其缺陷判定标准。</translation>
    </message>
    <message>
        <source>No recipe is open</source>
        <translation>未打开配方</translation>
    </message>
    <message>
        <source>Tune has changes that are not released.</source>
        <translation>“调优”页有尚未发布的更改。</translation>
    </message>
    <message>
        <source>The last hour</source>
        <translation>最近 1 小时</translation>
    </message>
    <message>
        <source>The last 8 hours</source>
        <translation>最近 8 小时</translation>
    </message>
    <message>
        <source>The last 24 hours</source>
        <translation>最近 24 小时</translation>
    </message>
    <message>
        <source>The last 7 days</source>
        <translation>最近 7 天</translation>
    </message>
    <message>
        <source>The last 30 days</source>
        <translation>最近 30 天</translation>
    </message>
    <message>
        <source>Between two times…</source>
        <translation>自定义时间段…</translation>
    </message>
    <message>
        <source>A labelled or reviewed folder</source>
        <translation>已标注或已复判的文件夹</translation>
    </message>
    <message>
        <source>Try another model</source>
        <translation>试用其他模型</translation>
    </message>
    <message>
        <source>Try</source>
        <translation>试用</translation>
    </message>
    <message>
        <source>The parts are inspected again, and you see which verdicts flip before you release it. Sizes and counts stay; each score becomes the new model&apos;s own.</source>
        <translation>零件将重新检测，发布前可看到哪些判定会改变。尺寸和数量限值不变；各置信度限值改用新模型自带的值。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>The log</source>
        <translation>检测记录</translation>
    </message>
    <message>
        <source>Roll back to v{n}</source>
        <translation>回退到 v{n}</translation>
    </message>
    <message>
        <source>Version {n} is released.</source>
        <translation>版本 {n} 已发布。</translation>
    </message>
    <message>
        <source>Inspecting {done} of {total}…</source>
        <translation>正在检测 {done} / {total}…</translation>
    </message>
    <message>
        <source>Reading the parts…</source>
        <translation>正在读取零件…</translation>
    </message>
    <message>
        <source>Open a recipe first.</source>
        <translation>请先打开配方。</translation>
    </message>
    <message>
        <source>Nothing differs from the released version.</source>
        <translation>与已发布版本没有差异。</translation>
    </message>
    <message>
        <source>It needs parts that are labelled or reviewed as bad.</source>
        <translation>需要已标注或已复判为不良品的零件。</translation>
    </message>
    <message>
        <source>These parts cannot be used</source>
        <translation>无法使用这些零件</translation>
    </message>
    <message>
        <source>Limits can be edited and released as they are. With a labelled or reviewed folder, or a period of the log, the escapes and false rejects follow as you drag.</source>
        <translation>限值可以直接修改并发布。选择已标注或已复判的文件夹，或一段检测记录后，拖动限值即可看到漏检和误检的变化。</translation>
    </message>
    <message>
        <source>See what a change will cost</source>
        <translation>查看更改的影响</translation>
    </message>
    <message>
        <source>Trying {model}</source>
        <translation>正在试用 {model}</translation>
    </message>
</context>
<context>
    <name>UserMenu</name>
    <message>
        <source>Lock</source>
        <translation>锁定</translation>
    </message>
    <message>
        <source>Change my password…</source>
        <translation>修改我的密码…</translation>
    </message>
    <message>
        <source>Add an engineer…</source>
        <translation>添加工程师…</translation>
    </message>
    <message>
        <source>Log in as engineer…</source>
        <translation>工程师登录…</translation>
    </message>
    <message>
        <source>Set up the engineer account…</source>
        <translation>设置工程师账户…</translation>
    </message>
    <message>
        <source>The account is saved.</source>
        <translation>账户已保存。</translation>
    </message>
</context>
<context>
    <name>Verdict</name>
    <message>
        <source>PASS</source>
        <translation>合格</translation>
    </message>
    <message>
        <source>FAIL</source>
        <translation>不合格</translation>
    </message>
    <message>
        <source>ERROR</source>
        <translation>异常</translation>
    </message>
</context>
<context>
    <name>VerdictCard</name>
    <message>
        <source>No part has been inspected yet</source>
        <translation>尚未检测任何零件</translation>
    </message>
    <message>
        <source>Waiting for a part</source>
        <translation>等待来料</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>Master #{id}</source>
        <translation>样件 #{id}</translation>
    </message>
</context>
<context>
    <name>Verdicts</name>
    <message>
        <source>No defect beyond the standard in this frame</source>
        <translation>此帧无超标缺陷</translation>
    </message>
    <message>
        <source>No model is chosen. Draw a box round each defect, or call it good.</source>
        <translation>未选择模型。请框出每个缺陷，或判为良品。</translation>
    </message>
    <message>
        <source>Not inspected yet</source>
        <translation>尚未检测</translation>
    </message>
    <message>
        <source>An escape</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>A false reject</source>
        <translation>误检</translation>
    </message>
    <message>
        <source>Unreviewed</source>
        <translation>未复判</translation>
    </message>
    <message>
        <source>Reviewed: {call}</source>
        <translation>已复判：{call}</translation>
    </message>
    <message>
        <source>The machine then said {verdict}</source>
        <translation>设备当时判为{verdict}</translation>
    </message>
    <message>
        <source>Labelled: {call}</source>
        <translation>标注：{call}</translation>
    </message>
    <message>
        <source>Near the limit</source>
        <translation>接近限值</translation>
    </message>
</context>
<context>
    <name>VersionsPanel</name>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Released</source>
        <translation>发布时间</translation>
    </message>
    <message>
        <source>By</source>
        <translation>发布人</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Compared with</source>
        <translation>对比版本</translation>
    </message>
    <message>
        <source>Try as the draft</source>
        <translation>作为草稿试用</translation>
    </message>
    <message>
        <source>Roll back to this…</source>
        <translation>回退到此版本…</translation>
    </message>
    <message>
        <source>{version} · in force</source>
        <translation>{version} · 使用中</translation>
    </message>
    <message>
        <source>Version {n}</source>
        <translation>版本 {n}</translation>
    </message>
    <message>
        <source>This is the only version so far. Each release adds one.</source>
        <translation>目前只有这一个版本。每次发布都会新增一个版本。</translation>
    </message>
    <message>
        <source>Nothing differs.</source>
        <translation>没有差异。</translation>
    </message>
    <message>
        <source>This is what is in force.</source>
        <translation>这就是当前使用的版本。</translation>
    </message>
</context>
<context>
    <name>ViewPanel</name>
    <message>
        <source>Tiles</source>
        <translation>分块</translation>
    </message>
    <message>
        <source>Ring</source>
        <translation>环形</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Inner, 1 is the rim</source>
        <translation>内半径（外缘为 1）</translation>
    </message>
    <message>
        <source>Outer, 1 is the rim</source>
        <translation>外半径（外缘为 1）</translation>
    </message>
    <message>
        <source>Rectangle</source>
        <translation>矩形</translation>
    </message>
    <message>
        <source>Polygon</source>
        <translation>多边形</translation>
    </message>
    <message>
        <source>Radii</source>
        <translation>半径</translation>
    </message>
    <message>
        <source>Mask</source>
        <translation>屏蔽区</translation>
    </message>
    <message>
        <source>Zone</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Ring zone</source>
        <translation>环形分区</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>This drawing was made for another camera or frame size.</source>
        <translation>这些区域是针对另一台相机或另一种图像尺寸绘制的。</translation>
    </message>
    <message>
        <source>No round part is found.</source>
        <translation>未找到圆形零件。</translation>
    </message>
    <message>
        <source>Choose a drawn region, a mask or a zone in the list.</source>
        <translation>请在列表中选择已绘制的区域、屏蔽区或分区。</translation>
    </message>
    <message>
        <source>Drag from one corner to the opposite one.</source>
        <translation>从一个角拖到对角。</translation>
    </message>
    <message>
        <source>Touch each corner, then the first one again.</source>
        <translation>依次点击每个顶点，最后再点击第一个。</translation>
    </message>
    <message>
        <source>Drag across the part, from one radius to the other.</source>
        <translation>在零件上从一个半径拖到另一个半径。</translation>
    </message>
    <message>
        <source>The part is found in every frame. Masks stay where they are drawn.</source>
        <translation>每一帧都会重新定位零件。屏蔽区固定在绘制的位置。</translation>
    </message>
    <message>
        <source>Without a rectangle or polygon, the whole frame is inspected.</source>
        <translation>没有矩形或多边形时，检测整幅图像。</translation>
    </message>
    <message>
        <source>Inspected region</source>
        <translation>检测区域</translation>
    </message>
    <message>
        <source>Mask {n}: not inspected</source>
        <translation>屏蔽区 {n}：不检测</translation>
    </message>
    <message>
        <source>Zone “{name}”</source>
        <translation>分区“{name}”</translation>
    </message>
    <message>
        <source>Its name. In Tune, a class can have other limits in it.</source>
        <translation>分区名称。在“调优”页可为各类别设置该分区的例外限值。</translation>
    </message>
    <message>
        <source>New zone</source>
        <translation>新建分区</translation>
    </message>
</context>
<context>
    <name>Viewer</name>
    <message>
        <source>Boxes</source>
        <translation>检测框</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>Ruler</source>
        <translation>标尺</translation>
    </message>
    <message>
        <source>No image to show. Loosen the filters to see more.</source>
        <translation>没有可显示的图像。请放宽筛选条件。</translation>
    </message>
    <message>
        <source>Key: {key}</source>
        <translation>快捷键：{key}</translation>
    </message>
    <message>
        <source>Working out the heat map…</source>
        <translation>正在计算热力图…</translation>
    </message>
    <message>
        <source>Warm: what raised the score</source>
        <translation>暖色：使置信度升高的区域</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>Score</source>
        <translation>置信度</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>面积</translation>
    </message>
    <message>
        <source>Allowed</source>
        <translation>允许数量</translation>
    </message>
    <message>
        <source>any</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>{name} at {where}</source>
        <translation>{name}（{where}）</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>as the class</source>
        <translation>同该类别</translation>
    </message>
    <message>
        <source>No part is known to be bad</source>
        <translation>没有已知的不良品</translation>
    </message>
    <message>
        <source>{count} of {total} missed: under {bound}</source>
        <translation>{total} 件中漏检 {count} 件：低于 {bound}</translation>
    </message>
    <message>
        <source>No part is known to be good</source>
        <translation>没有已知的良品</translation>
    </message>
    <message>
        <source>{count} of {total} failed: under {bound}</source>
        <translation>{total} 件中误检 {count} 件：低于 {bound}</translation>
    </message>
    <message>
        <source>{count} of {total} pass</source>
        <translation>{total} 件中 {count} 件合格</translation>
    </message>
    <message>
        <source>Only {station} was tried, but a class&apos;s limits hold at every station.</source>
        <translation>只试判了 {station}，但类别的限值对所有工位都有效。</translation>
    </message>
    <message>
        <source>⚠ The model was trained on {n} of these, so new parts will do worse.</source>
        <translation>⚠ 其中 {n} 件参与了模型训练，新零件的结果会更差。</translation>
    </message>
    <message>
        <source>{n} unlabelled, counted as good</source>
        <translation>{n} 件未标注，计为良品</translation>
    </message>
    <message>
        <source>{n} unlabelled, counted in the yield only</source>
        <translation>{n} 件未标注，仅计入合格率</translation>
    </message>
    <message>
        <source>{n} bad</source>
        <translation>不良品 {n} 件</translation>
    </message>
    <message>
        <source>{n} good</source>
        <translation>良品 {n} 件</translation>
    </message>
    <message>
        <source>{n} reviewed</source>
        <translation>已复判 {n} 件</translation>
    </message>
    <message>
        <source>{n} good with tolerated defects</source>
        <translation>{n} 件良品带有允许的缺陷</translation>
    </message>
    <message>
        <source>{n} ERROR, counted in the yield only</source>
        <translation>{n} 件异常，仅计入合格率</translation>
    </message>
    <message>
        <source>{n} ERROR, left out</source>
        <translation>{n} 件异常，未计入</translation>
    </message>
    <message>
        <source>{n} from an earlier model or view, left out</source>
        <translation>{n} 件来自先前的模型或视图，未计入</translation>
    </message>
    <message>
        <source>{n} that the model was trained on, left out</source>
        <translation>{n} 件参与了模型训练，未计入</translation>
    </message>
    <message>
        <source>{n} not inspected again, left out</source>
        <translation>{n} 件未重新检测，未计入</translation>
    </message>
</context>
<context>
    <name>YieldView</name>
    <message>
        <source>Parts</source>
        <translation>件数</translation>
    </message>
    <message>
        <source>Rejected, %</source>
        <translation>剔除率（%）</translation>
    </message>
    <message>
        <source>Control chart (Laney p′)</source>
        <translation>控制图（Laney p′）</translation>
    </message>
    <message>
        <source>Parts by five minutes</source>
        <translation>每 5 分钟件数</translation>
    </message>
    <message>
        <source>Parts by hour</source>
        <translation>每小时件数</translation>
    </message>
    <message>
        <source>Parts by shift</source>
        <translation>每班件数</translation>
    </message>
    <message>
        <source>Parts by day</source>
        <translation>每天件数</translation>
    </message>
    <message>
        <source>Limits need {count} periods</source>
        <translation>控制限需要 {count} 个时段</translation>
    </message>
    <message>
        <source>◆ {count} out of control</source>
        <translation>◆ {count} 点失控</translation>
    </message>
    <message>
        <source>✓ In control</source>
        <translation>✓ 受控</translation>
    </message>
    <message>
        <source>From</source>
        <translation>起始时间</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>合格</translation>
    </message>
    <message>
        <source>Fail</source>
        <translation>不合格</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>异常</translation>
    </message>
    <message>
        <source>Yield</source>
        <translation>合格率</translation>
    </message>
    <message>
        <source>Per hour</source>
        <translation>每小时</translation>
    </message>
</context>
<context>
    <name>_Parts</name>
    <message>
        <source>escape</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>false reject</source>
        <translation>误检</translation>
    </message>
    <message>
        <source>bad part</source>
        <translation>不良品</translation>
    </message>
    <message>
        <source>good part</source>
        <translation>良品</translation>
    </message>
    <message>
        <source>unlabelled</source>
        <translation>未标注</translation>
    </message>
</context>
<context>
    <name>_Rate</name>
    <message>
        <source>▲ from {share}</source>
        <translation>▲ 原为 {share}</translation>
    </message>
    <message>
        <source>▼ from {share}</source>
        <translation>▼ 原为 {share}</translation>
    </message>
</context>
<context>
    <name>_Tile</name>
    <message>
        <source>No picture</source>
        <translation>无图像</translation>
    </message>
</context>
</TS>

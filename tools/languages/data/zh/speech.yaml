# What transcribers write for noise or music.
invented: "(谢谢|感谢) (观看|收看) | (謝謝|感謝) (觀看|收看) | 请不吝点赞 订阅 转发 打赏支持明镜与点点栏目 | 字幕由 * * [,] [*] 社区提供"

# What transcribers write for noise or music.
invented: "시청해 주셔서 감사합니다 | 시청해주셔서 감사합니다 | 구독과 좋아요 [부탁드립니다]"

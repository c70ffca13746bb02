# What transcribers write for noise or music.
invented: "[最後まで] ご視聴 [いただき|頂き] ありがとう (ございました|ございます) | チャンネル登録 [を] [よろしく] お願いします | 音楽 | 拍手"

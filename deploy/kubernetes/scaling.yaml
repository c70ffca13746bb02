# Needs an adapter, such as prometheus-adapter, that offers onevoice_calls_active as a metric of pods.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: onevoice
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: onevoice}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Pods
      pods:
        metric: {name: onevoice_calls_active}
        # Half of ONEVOICE_MAX_CALLS. Calls are not queued, so the other half covers a new pod's start.
        target: {type: AverageValue, averageValue: "6"}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 900
      policies:
        - {type: Pods, value: 1, periodSeconds: 300}

# There is no Service: workers connect out to LiveKit, whose dispatcher spreads the calls.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: onevoice
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: onevoice}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 100%}
  template:
    metadata:
      labels: {app.kubernetes.io/name: onevoice}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8081"}
    spec:
      # The drain, and a minute for the last calls' journal and webhooks.
      terminationGracePeriodSeconds: 7320
      automountServiceAccountToken: false
      # A Service named `onevoice` would otherwise set ONEVOICE_PORT.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: onevoice}
      containers:
        - name: worker
          image: onevoice
          args: [start, /agents/my-agent]
          envFrom:
            - secretRef: {name: onevoice}
          env:
            - {name: ONEVOICE_HOST, value: 0.0.0.0}
            - {name: ONEVOICE_MAX_CALLS, value: "12"}
            - {name: ONEVOICE_DRAIN_SECONDS, value: "7260"}
            # Named, so that a pod never falls back to a journal on its own disk.
            - name: ONEVOICE_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: onevoice, key: ONEVOICE_DATABASE_URL}
            # With record_audio, the secret must also name a bucket in ONEVOICE_RECORDINGS_URL. This disk is not kept.
          ports:
            - {name: health, containerPort: 8081}
          # Large knowledge is indexed before the port opens.
          startupProbe:
            httpGet: {path: /live, port: health}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /live, port: health}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /ready, port: health}
            periodSeconds: 5
            timeoutSeconds: 3
          # No CPU limit: throttling is heard as gaps.
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /home/onevoice}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: home, emptyDir: {}}
        - {name: tmp, emptyDir: {}}

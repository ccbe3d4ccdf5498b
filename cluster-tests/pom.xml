<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gamelan</groupId>
    <artifactId>gamelan-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gamelan-cluster-tests</artifactId>
  <description>Jobs on hosts that are namespaces, under ssh, Slurm, Hydra and mpirun</description>

  <properties>
    <!-- They need root, so without -Dclusters they are only compiled. -->
    <skipTests>true</skipTests>
  </properties>

  <dependencies>
    <!-- The library, the commands in bin, and the installer of MPICH and Open MPI. -->
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan-benchmarks</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan-system-tests</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>clusters</id>
      <activation>
        <property>
          <name>clusters</name>
        </property>
      </activation>
      <properties>
        <skipTests>false</skipTests>
      </properties>
    </profile>
  </profiles>
</project>
